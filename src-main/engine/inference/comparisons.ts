import { formatShare } from '@shared/wording';
import { isMeasure, isSteady, isTime, isYear } from './roles';
import { correlationOf, present } from './series';
import { leastEvidence, type Observed, type Proposal, type Proposer } from './subject';

const mostCompared = 40;

/** Each column that copies an earlier one, with that one. */
export function copiesIn(columns: Observed[]): Map<Observed, Observed> {
  const originals = new Map<string, Observed>();
  const copies = new Map<Observed, Observed>();
  for (const column of columns.filter(
    ({ countDistinct, countFilled, entropy }) => countDistinct > 1 && countFilled * entropy! >= 2 * leastEvidence,
  )) {
    const key = JSON.stringify(column.numbers.length > 0 ? column.numbers : column.texts);
    const original = originals.get(key);
    if (original) copies.set(column, original);
    else originals.set(key, column);
  }
  return copies;
}

export const equalColumns: Proposer = {
  level: 3,
  propose: ({ columns }) =>
    [...copiesIn(columns)]
      .filter(([copy]) => copy.type !== 'string' || copy.countDistinct >= leastEvidence)
      .map(([copy, { name }]) => ({
        spec: { rule: 'equalToField', columns: [copy.name], params: { field_name: name } },
        reason: 'The two are the same in every row, though they vary from row to row.',
      })),
};

/** If `low` is never above `high`, how often it would be, were their rows paired by chance. */
function chanceOfCrossing(low: Observed, high: Observed): number {
  if (low.numbers.some((value, row) => value > high.numbers[row]!)) return 0;
  const [lows, highs] = [present(low.numbers), present(high.numbers)];
  const shared = low.numbers.filter((value, row) => !Number.isNaN(value + high.numbers[row]!)).length;
  const crossings =
    lows.filter((value, place) => value > highs[(place * 7919 + (highs.length >> 1)) % highs.length]!).length /
    lows.length;
  return crossings * shared >= (isTime(low) ? 1 : 2) * leastEvidence ? crossings : 0;
}

/** Two series that both move through the rows can keep their order for a while by accident, unless they are times. */
const areComparable = (a: Observed, b: Observed) =>
  isTime(a) === isTime(b) &&
  isYear(a) === isYear(b) &&
  (isTime(a) || [a, b].every(isSteady)) &&
  correlationOf(a.numbers, b.numbers) > 0.3;

export const orderedColumns: Proposer = {
  level: 3,
  propose({ columns }) {
    const copies = copiesIn(columns);
    const compared = columns
      .filter((column) => (isMeasure(column) || isTime(column)) && !copies.has(column))
      .slice(0, mostCompared);
    const orders = compared.flatMap((low) =>
      compared.flatMap((high) => {
        const chance = low === high ? 0 : chanceOfCrossing(low, high);
        return chance >= 0.1 && areComparable(low, high) ? [{ low, high, chance }] : [];
      }),
    );
    const holds = (low: Observed, high: Observed) => orders.some((order) => order.low === low && order.high === high);
    return orders
      .filter(
        ({ low, high }) =>
          !compared.some((middle) => middle.countMissing === 0 && holds(low, middle) && holds(middle, high)),
      )
      .map(({ low, high, chance }): Proposal => {
        const [rule, column, other] =
          high.index > low.index ? ['greaterThanField', high, low] : ['lessThanField', low, high];
        const reason = `${low.name} never passes ${high.name}, though by chance it would in ${formatShare(chance)} of the rows.`;
        return { spec: { rule, columns: [column.name], params: { field_name: other.name } }, reason };
      });
  },
};
