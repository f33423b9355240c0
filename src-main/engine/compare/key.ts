import { indexOfName } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import { hasNoRepeats, isConsecutive, isYear } from '../facts/columns';
import { isNamedAs, isNamedAsKey } from '../facts/names';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { from, identityOf, sides, type Both, type Pair, type Tables } from './pairs';

/** A key may repeat in a few rows, as real ones do. */
const leastDistinct = 0.9;
const partsTried = 4;

export function keyNamed(names: string[], pairs: Pair[], tables: Tables): Pair[] {
  const shared = pairs.map(({ name }) => name);
  const key = names.map((name) => {
    const pair = pairs[indexOfName(shared, name)];
    if (pair) return pair;
    const side = sides.find((each) => indexOfName(tables[each].columns, name) >= 0);
    const fault = side ? `Only the ${side} table has a column named "${name}"` : `There is no column named "${name}"`;
    throw new AssayError(
      'invalid_input',
      `${fault}, so it cannot be the key. The two have ${shared.slice(0, 50).join(', ') || 'no column'} in common.`,
    );
  });
  return [...new Set(key)];
}

/** Columns such as `Pos`, in which one removed row would change every later one. A rank looks the same, but is data. */
export const lineNumbersAmong = (pairs: Pair[]): string[] =>
  pairs
    .filter((pair) => sides.every((side) => pair[side].isRunningNumber))
    .filter((pair) => isNamedAs(pair.new, 'position') && !/rank/i.test(pair.name))
    .map(({ name }) => name);

/** Amounts may all differ by chance, so a number counts only if it is a code or a year, or is one of the first two. */
function couldIdentify(pair: Pair): boolean {
  if (sides.some((side) => pair[side].type === 'number' || pair[side].type === 'boolean')) return false;
  return pair.new.role !== 'amount' || isYear(pair.new) || pair.new.index < 2;
}

/** Whether an `id` of 1, 2, 3… was counted afresh: more rows have another one, going by `other`, than a swap explains. */
async function isRenumbered(session: Session, tables: Tables, id: Pair, other: Pair): Promise<boolean> {
  const { count } = await session.one<{ count: number }>(sql`
    SELECT count(*) AS count FROM ${from(tables, 'old')}
    JOIN ${from(tables, 'new')} ON ${identityOf(other, 'old')} = ${identityOf(other, 'new')}
    WHERE ${identityOf(id, 'old')} <> ${identityOf(id, 'new')}`);
  return count > 2;
}

/** The columns that tell rows apart in both tables, if any do. `distinctRows` leaves out exact duplicates. */
export async function findKey(
  session: Session,
  tables: Tables,
  pairs: Pair[],
  distinctRows: Both<number>,
): Promise<Pair[]> {
  const isDistinct = (pair: Pair) =>
    sides.every((side) => pair[side].countDistinct >= leastDistinct * distinctRows[side]);
  const running = pairs.filter((pair) => sides.every((side) => pair[side].isRunningNumber));
  const candidates = pairs.filter((pair) => couldIdentify(pair) && !running.includes(pair));
  const singles = candidates.filter(isDistinct);
  const [best, next] = new Set([
    ...singles.filter((pair) => sides.some((side) => pair[side].role === 'key')),
    ...singles.filter(isNamedAsKey),
    ...singles.filter((pair) => pair.new.index === 0 || /^(uuid|ssn|email)$/.test(pair.new.semanticType ?? '')),
  ]);
  if (best) {
    const other = next ?? singles.find((pair) => pair !== best && pair.new.role === 'code');
    const mayBeRenumbered = other && sides.every((side) => isConsecutive(best[side]) && hasNoRepeats(other[side]));
    return [mayBeRenumbered && (await isRenumbered(session, tables, best, other)) ? other : best];
  }

  const parts = candidates.filter((pair) => !singles.includes(pair)).slice(0, partsTried);
  const twos = parts.flatMap((second, place) => parts.slice(0, place).map((first) => [first, second]));
  const tellsApart = async (key: Pair[]) => {
    for (const side of sides) {
      if (key.reduce((most, pair) => most * (pair[side].countDistinct + 1), 1) < distinctRows[side]) return false;
      const { count } = await session.one<{ count: number }>(sql`
        SELECT count(*) AS count FROM (SELECT DISTINCT ${key.map((pair) => identityOf(pair, side))} FROM ${from(tables, side)})`);
      if (count < distinctRows[side]) return false;
    }
    return true;
  };
  for (const key of parts.length > 2 ? [...twos, parts.slice(0, 3)] : twos)
    if (key.length < pairs.length && (await tellsApart(key))) return key;
  // A running number is the last resort, since one removed row gives every later row another.
  return [...singles.filter(({ family }) => family === 'text'), ...running].slice(0, 1);
}
