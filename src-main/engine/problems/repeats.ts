import { counted } from '@shared/wording';
import type { SampledColumn } from '../facts/sample';
import { present } from '../facts/series';
import { sql } from '../sql/sql';
import { cell, cellsOf } from '../sql/table';
import { isMissing } from '../values/missing';
import type { QueryDetector } from './detector';

/** The length of the longest increasing subsequence. */
function longestRise(values: number[]): number {
  const ends: number[] = [];
  for (const value of values) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle]! < value) low = middle + 1;
      else high = middle;
    }
    ends[low] = value;
  }
  return ends.length;
}

/** The table is in the order of this column, and the values that repeat are out of their place. */
function ordersTheTable({ numbers, countDistinct, countFilled }: SampledColumn): boolean {
  const values = present(numbers);
  if (values.length < 30 || countDistinct < 0.35 * countFilled) return false;
  const different = new Set(values).size;
  const inOrder = Math.max(longestRise(values), longestRise(values.toReversed()));
  // Repeats are expected if they are adjacent, as the lines of one order are, or if the count starts again: 1 2 3 1 2 3.
  const together = values.filter((value, row) => value === values[row - 1]).length;
  const turns = values.filter((value, row) => (value - values[row - 1]!) * (values[row + 1]! - value) < 0).length;
  const repeats = values.length - different;
  return inOrder >= 0.8 * different && together < repeats / 3 && turns > repeats / 3;
}

/** Values that different rows share, in a column that is meant to tell them apart. */
export const repeatedKeys: QueryDetector = async ({ session, table }, column) => {
  const { countDistinct, countUnique, countFilled, index } = column;
  if (countUnique === countDistinct) return [];
  // A key in any other place may be a foreign key that happens to repeat little.
  const isKey = column.role === 'key' && index === 0 && countFilled >= 50;
  if (!isKey && !ordersTheTable(column)) return [];
  const found = await session.rows<{ text: string; count: number }>(sql`
    SELECT ${cell(index)} AS text, count(*) AS count FROM ${table.name} WHERE NOT ${isMissing(cell(index), column.reading)}
    GROUP BY text HAVING min(hash(${cellsOf(table)})) <> max(hash(${cellsOf(table)})) ORDER BY count DESC, text LIMIT 100000`);
  const role = isKey ? 'looks like the table’s key' : 'otherwise runs in order, with one value to a row';
  return found.map((entry) => ({
    ...entry,
    kind: 'repeat',
    confidence: 0.7,
    reason: `${counted(entry.count, 'row')} that differ have it, though the column ${role}.`,
    suggestion: null,
  }));
};
