import { sampledText, type Facts, type SampledColumn } from '../facts/sample';
import { paced, pacedEach } from '../pace';
import { sql } from '../sql/sql';
import { withSuspects } from './cells';
import { isGroupable, type IsSuspect } from './dependencies';
import type { Detected } from './detector';

const most = { columns: 60, cells: 200_000 };
const leastRows = 5;

/**
 * The suspects that another column shows to be values of their own. If every row of Austria has the currency EUR, and
 * every row of the rare Australia has something else, then Australia is no typo for Austria.
 */
export async function corroborated(
  { session, table, columns }: Facts,
  { column, key }: { column: SampledColumn; key?: SampledColumn },
  found: Detected[],
  isSuspect: IsSuspect,
): Promise<Detected[]> {
  const others = columns
    .filter((other) => other !== column && other !== key && isGroupable(other))
    .slice(0, most.columns);
  const usualRows = new Map(found.flatMap(({ meant }) => (meant ? [[meant, [] as number[]]] : [])));
  column.texts.forEach((text, row) => usualRows.get(text!)?.push(row));
  // For each common value, what each other column holds in all of its rows, if that is one text.
  const impliedBy = new Map<string, (string | undefined)[]>();
  await pacedEach([...usualRows], session.signal, ([meant, rows]) => {
    const implied = others.map((other) => {
      let [usual, count] = [undefined as string | undefined, 0];
      for (const row of rows) {
        const text = other.texts[row] ?? null;
        if (text === null || isSuspect(other, text)) continue;
        if (text !== (usual ??= text)) return undefined;
        count++;
      }
      return count >= leastRows ? usual : undefined;
    });
    if (implied.some((text) => text !== undefined)) impliedBy.set(meant, implied);
  });
  const doubted = found.filter(({ meant }) => impliedBy.has(meant!));
  if (doubted.length === 0) return [];

  const rowsOf = doubted.map((): (string | null)[][] => []);
  for (const [place, ...cells] of await session.tuples<[number, ...(string | null)[]]>(sql`
    SELECT texts[1]::INTEGER, ${others.map(sampledText)} FROM ${withSuspects(table, column.index, key?.index ?? null, doubted)}
    ORDER BY source.rowid LIMIT ${Math.floor(most.cells / others.length)}`))
    rowsOf[place]!.push(cells);
  const isCorroborated = await paced(doubted.entries(), session.signal, ([place, { meant }]) =>
    impliedBy.get(meant!)!.some((usual, other) => {
      const texts = rowsOf[place]!.map((cells) => cells[other] ?? null);
      if (usual === undefined || texts.length === 0) return false;
      // A cell that is itself suspect is no evidence, unless every row of the rare value has it.
      const constant = texts.length > 1 && texts.every((text) => text === texts[0]);
      return texts.every((text) => text !== null && text !== usual && (constant || !isSuspect(others[other]!, text)));
    }),
  );
  return doubted.filter((_, place) => isCorroborated[place]);
}
