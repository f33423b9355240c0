import { counted } from '@shared/wording';
import { isYear } from '../facts/columns';
import { drifts, isSteady, type SampledColumn } from '../facts/sample';
import { coverageOf, heldOut, present, rounded } from '../facts/series';
import { eachColumn } from './proposal';

/** Amounts, with no cell that is mismatched or infinite. */
export const isCleanAmount = ({ role, countMismatched, countInfinite }: SampledColumn): boolean =>
  role === 'amount' && countMismatched + countInfinite === 0;

type Spread = Record<'min' | 'max' | 'q1' | 'q3' | 'count', number>;

function spreadOf(numbers: number[]): Spread {
  const [sorted, count] = [numbers.toSorted((a, b) => a - b), numbers.length];
  return { min: sorted[0]!, max: sorted.at(-1)!, q1: sorted[count >> 2]!, q3: sorted[(3 * count) >> 2]!, count };
}

/** Wide enough for the tails of another delivery, and narrow enough that a change of unit falls outside. */
function limitsFor({ min, max, q1, q3, count }: Spread): [number, number] {
  const longTailed = max - q3 > 4 * (q3 - q1);
  const room = (max - min) * ((longTailed ? 4 : 1.5) + 20 / Math.sqrt(count));
  if (min < 0) return [min - room, max + room];
  // Amounts of very different sizes may come as near to zero as they like.
  return [q1 > 3 * min || max > 20 * min ? 0 : Math.max(min - room, min / 5), max + room];
}

/** Limits for a column, if limits fitted on its earlier rows would have held in its later ones. */
function rangeOf(column: SampledColumn): { min: number; max: number } | undefined {
  const [min, max] = [Number(column.min), Number(column.max)];
  if (!isCleanAmount(column)) return undefined;
  // One price throughout a large table may change, but hardly tenfold. A whole number may be a code.
  if (min === max)
    return column.type === 'number' && min > 0 && column.countValid >= 500 && Number.isFinite(10 * max)
      ? { min: rounded(min / 8, min / 8, 'floor', false), max: rounded(8 * max, max, 'ceil', false) }
      : undefined;
  const [earlier, later] = heldOut(present(column.numbers));
  const [low, high] = limitsFor(spreadOf(earlier));
  if (!drifts(column) && later.some((value) => value < low || value > high)) return undefined;
  const [from, to] = limitsFor({ min, max, q1: column.q1!, q3: column.q3!, count: column.countValid });
  if (!Number.isFinite(to - from)) return undefined;
  const whole = column.type === 'integer';
  const span = from > 0 ? Math.min(from, to - from) : to - from;
  return { min: rounded(from, span, 'floor', whole), max: rounded(to, to - from, 'ceil', whole) };
}

const grows = (column: SampledColumn) => isYear(column) || (drifts(column) && column.trend > 0);
const seen = ({ min, max, countValid }: SampledColumn) =>
  `Its ${counted(countValid, 'value')} ${min === max ? `are all ${String(min)}` : `run from ${String(min)} to ${String(max)}`}`;

export const notNegative = eachColumn((column) => {
  if (!isCleanAmount(column) || isYear(column) || Number(column.min) < 0) return undefined;
  // Values that fall towards zero, as a change or a temperature does, may well cross it.
  const mayCross = Number(column.min) > 0 && drifts(column) && column.trend < 0 && column.type === 'number';
  if (mayCross || /^(latitude|longitude)$/.test(column.semanticType ?? '')) return undefined;
  return {
    rule: 'notNegative',
    reason: `None of its ${counted(column.countValid, 'value')} is below zero.`,
    passRate: 1,
  };
});

export const range = eachColumn((column) => {
  const params = isSteady(column) && !isYear(column) && rangeOf(column);
  const reason = `${seen(column)}; the limits leave room for a normal delivery.`;
  return params && { rule: 'between', params, reason, passRate: 1 };
});

/** A column that moves one way is bounded on the other side alone. */
export const oneLimit = eachColumn((column) => {
  const limits = (drifts(column) || isYear(column)) && rangeOf(column);
  if (!limits || (grows(column) && limits.min === 0)) return undefined;
  const [rule, value, moves] = grows(column)
    ? ['greaterThan', isYear(column) ? Math.min(limits.min, Number(column.min) - 50) : limits.min, 'grow']
    : ['lessThan', limits.max, 'fall'];
  const reason = `${seen(column)}. They ${moves}, so only one side is bounded.`;
  return { rule, params: { value }, reason, passRate: 1 };
});

/** A range that starts at zero cannot tell when cents become dollars, but the bulk of the values can. */
export const usualSize = eachColumn((column) => {
  if (!isSteady(column) || rangeOf(column)?.min !== 0 || column.q1! <= (column.type === 'integer' ? 4 : 0))
    return undefined;
  const value = rounded(column.q1! / 4, column.q1! / 4, 'floor', column.type === 'integer');
  const coverage = coverageOf(column.numbers, (number) => !(number < value));
  if (!coverage || column.countMissing > column.countValid) return undefined;
  const reason = `Three quarters of its values are above about ${Number(column.q1!.toPrecision(3))}, so most being far smaller would mean another unit.`;
  return { rule: 'greaterThan', params: { value }, coverage: Math.min(coverage, 0.6), reason };
});

/** A time series may move a lot, but hardly thirtyfold in one delivery. A count that only rises is left unbounded. */
export const magnitude = eachColumn((column) => {
  const [min, max] = [Number(column.min), Number(column.max)];
  if (!isCleanAmount(column) || isSteady(column) || isYear(column) || column.trend > 0.999) return undefined;
  // A series that has grown from zero may yet grow by any factor.
  if (min < 0 || !(max > 0 && max < 1e300) || (min === 0 && grows(column))) return undefined;
  const params = {
    min: max < 30 * min ? rounded(min / 30, min / 30, 'floor', false) : 0,
    max: rounded(30 * max, 30 * max, 'ceil', false),
  };
  const reason = `${seen(column)}. They move through the rows, so only a change of unit is looked for.`;
  return { rule: 'between', params, reason, passRate: 1 };
});
