import { currencyIn, digitsOfDouble, numberPattern, type DecimalMark } from '../values/number';
import { chooseMark, hasMark } from './decimal-mark';
import { areCodes } from './digit-codes';
import type { Evidence, Proposal } from './evidence';
import { cellsIn, type Shape } from './shapes';

function fitting(shapes: Shape[], mark: DecimalMark, currency: string | undefined): Shape[] {
  const pattern = new RegExp(`^${numberPattern(mark, currency)}$`);
  // A shape stands for all of its cells, so the test must not depend on which digits its example has.
  return shapes.filter(({ example }) => pattern.test(example.replaceAll('0', '9')));
}

function commonestCurrency(shapes: Shape[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { example, count } of shapes) {
    const currency = /\d/.test(example) ? currencyIn(example) : undefined;
    if (currency) counts.set(currency, (counts.get(currency) ?? 0) + count);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** As a program writes a number. */
export const isStandard = ({ pattern }: Shape): boolean => /^-?9+(\.9+)?([aA][-+]?9+)?$/.test(pattern);

function hasFractions(numbers: Shape[], hasPoint: (shape: Shape) => boolean): boolean {
  // Among identifiers too long for a double, 1.23457E+17 is one that a spreadsheet has spoilt.
  const long = numbers.filter(({ pattern }) => /^9+$/.test(pattern) && pattern.length > digitsOfDouble);
  if (cellsIn(long) > cellsIn(numbers) / 2)
    return numbers.some((shape) => hasPoint(shape) && !/a/i.test(shape.pattern));
  return numbers.some((shape) => hasPoint(shape) || /%|9[aA][-+]?9/.test(shape.pattern));
}

export async function proposeNumber(evidence: Evidence): Promise<Proposal | null> {
  const { shapes, filled, settings } = evidence;
  // What the file stores as a number is that number, so only the other cells have a mark to settle.
  const stored = evidence.stored?.numbers ? shapes.filter(isStandard) : [];
  const written = shapes.filter((shape) => !stored.includes(shape));
  const currency = commonestCurrency(written);
  const fits = { '.': fitting(written, '.', currency), ',': fitting(written, ',', currency) };
  const infinities = shapes.filter(({ example }) => /^\s*[-+]?(inf|infinity|∞)\s*$/i.test(example));
  const fitEither = shapes.filter((shape) => [stored, fits['.'], fits[',']].some((some) => some.includes(shape)));
  if (!settings.type && (fitEither.length === 0 || cellsIn([...fitEither, ...infinities]) <= filled / 2)) return null;
  if (!settings.type && (await areCodes(fitEither, evidence))) return null;

  const { mark, question } = await chooseMark(fits, evidence);
  const numbers = [...stored, ...fits[mark]];
  const hasPoint = (shape: Shape) => shape.pattern.includes(stored.includes(shape) ? '.' : mark);
  const type = settings.type ?? (infinities.length > 0 || hasFractions(numbers, hasPoint) ? 'number' : 'integer');
  const plainShape = type === 'number' && mark === '.' ? /^-?9+(\.9+)?$/ : /^-?9{1,18}$/;
  return {
    type,
    plain: shapes.every(({ pattern }) => plainShape.test(pattern)),
    ...(fits[mark].some(hasMark) || settings.decimalMark ? { decimalMark: mark } : {}),
    ...(stored.length > 0 ? { storedNumbers: true } : {}),
    ...(currency && numbers.some(({ example }) => example.includes(currency)) ? { currency } : {}),
    question,
  };
}
