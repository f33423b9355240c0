import type { Question } from '@shared/profile';
import { currencyIn, numberPattern, type DecimalMark } from '../values/number';
import type { Evidence, Proposal } from './evidence';
import { cellsIn, type Shape } from './shapes';

function fitting(shapes: Shape[], mark: DecimalMark, currency: string | undefined): Shape[] {
  const pattern = new RegExp(`^${numberPattern(mark, currency)}$`);
  return shapes.filter((shape) => pattern.test(shape.example));
}

function commonestCurrency(shapes: Shape[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { example, count } of shapes) {
    const currency = /\d/.test(example) ? currencyIn(example) : undefined;
    if (currency) counts.set(currency, (counts.get(currency) ?? 0) + count);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Digits that name something rather than count it: 0042, +4722334455, or more of them than an integer can hold. */
const isDigitCode = ({ pattern, least }: Shape) => /^\s*0\d+\s*$/.test(least) || /^(\+9{8,}|9{39,})$/.test(pattern);

/** `#DIV/0!` and `about 12` hold letters and digits too, but are faults among numbers. */
const isErrorOrPhrase = ({ example }: Shape) => /^\s*(#DIV\/0!|[a-z]{3,}\.? )/.test(example);

function looksLikeCodes(numbers: Shape[], { shapes, filled }: Evidence): boolean {
  const fits = new Set(numbers);
  const lettersAndDigits = shapes.filter(
    (shape) => !fits.has(shape) && /9/.test(shape.pattern) && /a/i.test(shape.pattern) && !isErrorOrPhrase(shape),
  );
  // Programs write an exponent with a sign or a point. 7E21 is a part number.
  const bareExponents = numbers.filter(({ pattern }) => /^9+A9+$/.test(pattern));
  const [only] = numbers;
  return (
    cellsIn(lettersAndDigits) + cellsIn(bareExponents) > 0.25 * filled ||
    (numbers.some(isDigitCode) && !numbers.some(({ pattern }) => /[^9+\s]/.test(pattern))) ||
    // One fixed layout of spaced groups is a phone or an account number.
    (numbers.length === 1 && /^999( 999){2,}$/.test(only?.pattern ?? ''))
  );
}

function askAboutMark(example: string, assumed: DecimalMark): Question {
  const read = (mark: DecimalMark) => {
    const digits = example.replace(new RegExp(`[^\\d${mark}]`, 'g'), '');
    return digits.includes(mark) ? `${Number(digits.replace(',', '.'))} (a decimal)` : `${digits} (thousands)`;
  };
  return {
    message: `Values such as ${example.trim()} could hold a decimal mark or a thousands separator. That one was read as ${read(assumed)}.`,
    choices: (['.', ','] as const).map((mark) => ({
      label: read(mark),
      settings: { decimalMark: mark },
      assumed: mark === assumed,
    })),
  };
}

export function proposeNumber(evidence: Evidence): Proposal | null {
  const { shapes, filled, settings, conventions } = evidence;
  const currency = commonestCurrency(shapes);
  const fits = { '.': fitting(shapes, '.', currency), ',': fitting(shapes, ',', currency) };
  // 0.250 cannot be thousands, though it has the shape of 1.250.
  const marked = (shape: Shape) => /[.,]/.test(shape.pattern);
  const either = fits['.'].filter((shape) => marked(shape) && fits[','].includes(shape) && !/^\D*0/.test(shape.least));
  const votesFor = (mark: DecimalMark, other: DecimalMark) =>
    cellsIn(
      fits[mark].filter(
        (shape) =>
          !either.includes(shape) && marked(shape) && (!fits[other].includes(shape) || shape.pattern.includes(mark)),
      ),
    );
  const lead = votesFor('.', ',') - votesFor(',', '.');

  const [unsettled] = either;
  const assumed = conventions.decimalMark ?? (conventions.semicolons && unsettled?.pattern.includes(',') ? ',' : '.');
  const mark = settings.decimalMark ?? (lead > 0 ? '.' : lead < 0 ? ',' : assumed);
  const numbers = fits[mark];
  const infinities = shapes.filter(({ example }) => /^\s*[-+]?(inf|infinity|∞)\s*$/i.test(example));
  if (
    !settings.type &&
    (numbers.length === 0 ||
      cellsIn([...fits['.'], ...fits[','].filter((shape) => !fits['.'].includes(shape)), ...infinities]) <=
        filled / 2 ||
      looksLikeCodes(numbers, evidence))
  )
    return null;

  const fractional =
    infinities.length > 0 || numbers.some(({ pattern }) => pattern.includes(mark) || /%|9[aA][-+]?9/.test(pattern));
  const type = settings.type ?? (fractional ? 'number' : 'integer');
  const plainShape = type === 'number' && mark === '.' ? /^-?9+(\.9+)?$/ : /^-?9{1,18}$/;
  const inDoubt =
    unsettled && lead === 0 && !settings.decimalMark && !(conventions.typedNumbers && unsettled.pattern.includes('.'));
  return {
    type,
    plain: shapes.every(({ pattern }) => plainShape.test(pattern)),
    ...(numbers.some(marked) || settings.decimalMark ? { decimalMark: mark } : {}),
    ...(currency && numbers.some(({ example }) => example.includes(currency)) ? { currency } : {}),
    ...(inDoubt ? { question: askAboutMark(unsettled.example, mark) } : {}),
  };
}
