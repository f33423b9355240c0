import { formatShare } from '@shared/wording';
import { isYear } from '../facts/columns';
import { isSteady, type SampledColumn } from '../facts/sample';
import { correlationOf, present } from '../facts/series';
import { isCleanAmount } from './numbers';
import { leastEvidence, type Proposal, type Proposer } from './proposal';
import { isCleanTime } from './times';

const mostCompared = 40;

/** Each column that copies an earlier one, with that one. */
export function copiesIn(columns: SampledColumn[]): Map<SampledColumn, SampledColumn> {
  const originals = new Map<string, SampledColumn>();
  const copies = new Map<SampledColumn, SampledColumn>();
  for (const column of columns.filter(
    ({ countDistinct, countFilled, entropy }) => countDistinct > 1 && countFilled * entropy! >= 2 * leastEvidence,
  )) {
    const key = JSON.stringify(column.numbers.length > 0 ? column.numbers : column.texts);
    const original = originals.getOrInsert(key, column);
    if (original !== column) copies.set(column, original);
  }
  return copies;
}

export const equalColumns: Proposer = ({ columns }) =>
  [...copiesIn(columns)]
    .filter(([copy]) => copy.type !== 'string' || copy.countDistinct >= leastEvidence)
    .map(([copy, { name }]) => ({
      rule: 'equalToField',
      columns: [copy.name],
      params: { field_name: name },
      reason: 'The two are the same in every row, though they vary from row to row.',
    }));

/** If `low` is never above `high`, how often it would be, were their rows paired by chance. */
function chanceOfCrossing(low: SampledColumn, high: SampledColumn): number {
  if (low.numbers.some((value, row) => value > high.numbers[row]!)) return 0;
  const [lows, highs] = [present(low.numbers), present(high.numbers)];
  const shared = low.numbers.filter((value, row) => !Number.isNaN(value + high.numbers[row]!)).length;
  const crossings =
    lows.filter((value, place) => value > highs[(place * 7919 + (highs.length >> 1)) % highs.length]!).length /
    lows.length;
  return crossings * shared >= (isCleanTime(low) ? 1 : 2) * leastEvidence ? crossings : 0;
}

/** Two amounts with trends can stay in one order for a while by accident, so only steady ones are compared. */
const areComparable = (a: SampledColumn, b: SampledColumn) =>
  isCleanTime(a) === isCleanTime(b) &&
  isYear(a) === isYear(b) &&
  (isCleanTime(a) || [a, b].every(isSteady)) &&
  correlationOf(a.numbers, b.numbers) > 0.3;

export const orderedColumns: Proposer = ({ columns }) => {
  const copies = copiesIn(columns);
  const compared = columns
    .filter((column) => (isCleanAmount(column) || isCleanTime(column)) && !copies.has(column))
    .slice(0, mostCompared);
  const orders = compared.flatMap((low) =>
    compared.flatMap((high) => {
      const chance = low === high ? 0 : chanceOfCrossing(low, high);
      return chance >= 0.1 && areComparable(low, high) ? [{ low, high, chance }] : [];
    }),
  );
  const holds = (low: SampledColumn, high: SampledColumn) =>
    orders.some((order) => order.low === low && order.high === high);
  return orders
    .filter(
      ({ low, high }) =>
        !compared.some((middle) => middle.countMissing === 0 && holds(low, middle) && holds(middle, high)),
    )
    .map(({ low, high, chance }): Proposal => {
      const [rule, column, other] =
        high.index > low.index ? ['greaterThanField', high, low] : ['lessThanField', low, high];
      const reason = `${low.name} never passes ${high.name}, though by chance it would in ${formatShare(chance)} of the rows.`;
      return { rule, columns: [column.name], params: { field_name: other.name }, reason };
    });
};
