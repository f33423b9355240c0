import type { Suspect } from '@shared/problems/problems';
import type { Profile } from '@shared/columns/profile';
import { counted } from '@shared/wording';
import { isNamedAsKey } from '../formats/column-name';
import { present } from '../inference/series';
import type { Observed } from '../inference/subject';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, cellsOf, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import type { Suspicion } from './detector';

/** The length of the longest run of rising values, which need not be side by side. */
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
function ordersTheTable({ numbers, countDistinct, countFilled }: Observed): boolean {
  const values = present(numbers);
  if (values.length < 30 || countDistinct < 0.35 * countFilled) return false;
  const different = new Set(values).size;
  const inOrder = Math.max(longestRise(values), longestRise(values.toReversed()));
  // Rows of one order or one day lie together, and a second run through the same values rises like the first.
  const together = values.filter((value, row) => value === values[row - 1]).length;
  const turns = values.filter((value, row) => (value - values[row - 1]!) * (values[row + 1]! - value) < 0).length;
  const repeats = values.length - different;
  return inOrder >= 0.8 * different && together < repeats / 3 && turns > repeats / 3;
}

/** Values that different rows share, in a column that is meant to tell them apart. */
export async function repeatedKeys(
  session: Session,
  table: Table,
  profile: Profile,
  column: Observed,
): Promise<(Suspect & Suspicion)[]> {
  const { countDistinct, countUnique, countFilled, index } = column;
  if (countUnique === countDistinct) return [];
  const isKey =
    index === 0 &&
    isNamedAsKey(column) &&
    countDistinct + profile.countDuplicateRows >= 0.97 * countFilled &&
    countFilled >= 50;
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
}
