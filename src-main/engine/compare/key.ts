import { AssayError } from '@shared/errors';
import { isNamedAsKey } from '../formats/column-name';
import { isYear } from '../inference/roles';
import { indexOfName } from '@shared/columns/names';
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

/** Amounts may all differ by chance, so a number counts only if its name or its place says that it names the row. */
function couldName(pair: Pair): boolean {
  if (sides.some((side) => pair[side].type === 'number' || pair[side].type === 'boolean')) return false;
  return pair.family !== 'number' || isNamedAsKey(pair) || isYear(pair.new) || pair.new.index < 2;
}

/** The columns that tell rows apart in both tables, if any do. `distinctRows` leaves out exact duplicates. */
export async function findKey(
  session: Session,
  tables: Tables,
  pairs: Pair[],
  distinctRows: Both<number>,
): Promise<Pair[]> {
  const candidates = pairs.filter(couldName);
  const singles = candidates.filter((pair) =>
    sides.every((side) => pair[side].countDistinct >= leastDistinct * distinctRows[side]),
  );
  const meant =
    singles.find(isNamedAsKey) ??
    singles.find((pair) => pair.new.index === 0 || /^(uuid|ssn|email)$/.test(pair.new.semanticType ?? ''));
  if (meant) return [meant];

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
  return singles.filter(({ family }) => family === 'text').slice(0, 1);
}
