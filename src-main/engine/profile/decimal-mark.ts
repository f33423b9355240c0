import type { Question } from '@shared/columns/profile';
import { matches, sql } from '../sql/sql';
import type { DecimalMark } from '../values/number';
import { countCells, type Evidence } from './evidence';
import { cellsIn, type Shape } from './shapes';
import { areOdd, noVotes, weigh, type Votes } from './votes';

/** The shapes that are numbers under each mark. */
export type Fits = Record<DecimalMark, Shape[]>;

export const hasMark = ({ pattern }: Shape): boolean => /[.,]/.test(pattern);
const otherThan = (mark: DecimalMark) => (mark === '.' ? ',' : '.');

function ask(example: string, assumed: DecimalMark): Question {
  const read = (mark: DecimalMark) => {
    const digits = example.replace(new RegExp(`[^\\d${mark}]`, 'g'), '');
    return digits.includes(mark) ? `${Number(digits.replace(',', '.'))} (a decimal)` : `${Number(digits)} (thousands)`;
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

/** One mark holds for the column. A few cells can confirm the usual one, but it takes more to overturn it. */
export async function chooseMark(fits: Fits, evidence: Evidence): Promise<{ mark: DecimalMark; question?: Question }> {
  const { settings, conventions } = evidence;
  if (settings.decimalMark) return { mark: settings.decimalMark };
  const either = fits['.'].filter((shape) => hasMark(shape) && fits[','].includes(shape));
  const only = (mark: DecimalMark) => fits[mark].filter((shape) => !fits[otherThan(mark)].includes(shape));

  /** 0.250 cannot be thousands, though it has the shape of 1.250. */
  const fractions = async (mark: DecimalMark) =>
    either.some(({ pattern, least }) => pattern.includes(mark) && /^\D*0/.test(least))
      ? countCells(evidence, matches(sql`text`, `\\D*0\\d{0,2}[${mark}]\\d{3}\\D*`))
      : 0;
  const belowOne = { '.': await fractions('.'), ',': await fractions(',') };
  const votesFor = (mark: DecimalMark): Votes => ({
    cells: cellsIn(only(mark)) + belowOne[mark],
    texts: only(mark).reduce((sum, { texts }) => sum + texts, belowOne[mark]),
  });
  const votes = { '.': votesFor('.'), ',': votesFor(',') };
  const open = cellsIn(either) - belowOne['.'] - belowOne[','];

  const [unsettled] = either;
  const usual = conventions.decimalMark ?? (conventions.semicolons && unsettled?.pattern.includes(',') ? ',' : '.');
  const mark = votes[otherThan(usual)].cells > votes[usual].cells ? otherThan(usual) : usual;
  if (!unsettled || open === 0) return { mark };
  const weight = weigh(votes[mark], votes[otherThan(mark)], open);
  // A typo can turn 1.5 into 1,5, but not 1,250.50 into 1.250,50.
  const unmistakable = only(mark).some(({ pattern }) => /[.,].*[.,]/.test(pattern));
  const confirmsUsual = weight === 'weak' && mark === usual && (unmistakable || unsettled.pattern.includes(mark));
  if (weight === 'settled' || confirmsUsual) return { mark };
  const overturns = unmistakable && !areOdd(votes[mark].cells, evidence.filled);
  const assumed = overturns || weigh(votes[mark], noVotes, open) === 'settled' ? mark : usual;
  return { mark: assumed, question: ask(unsettled.example, assumed) };
}
