import type { Suspect } from '@shared/problems/problems';
import type { Observed } from '../inference/subject';
import { paced } from '../pace';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import { withSuspects } from './cells';
import type { Suspicion } from './detector';

const most = { columns: 60, cells: 200_000 };
const leastRows = 5;

/**
 * The suspects that the rest of their rows bear out. Every row of the value that was supposedly meant has one thing in
 * some other column, and every row of the suspect has something else there, so the two are different things.
 */
export async function borneOut<Found extends Suspect & Suspicion>(
  session: Session,
  table: Table,
  columns: Observed[],
  column: Observed,
  key: Observed | undefined,
  found: Found[],
  isSuspect: (column: Observed, text: string) => boolean,
): Promise<Set<Found>> {
  const others = columns
    .filter(
      (other) =>
        other !== column && other !== key && other.countDistinct > 1 && other.countUnique < other.countDistinct,
    )
    .slice(0, most.columns);
  const usualRows = new Map(found.flatMap(({ meant }) => (meant ? [[meant, [] as number[]]] : [])));
  column.texts.forEach((text, row) => usualRows.get(text!)?.push(row));
  const fixedBy = new Map<string, (string | undefined)[]>();
  await paced([...usualRows], session.signal, ([meant, rows]) => {
    const fixed = others.map((other) => {
      let [usual, count] = [undefined as string | undefined, 0];
      for (const row of rows) {
        const text = other.texts[row] ?? null;
        if (text === null || isSuspect(other, text)) continue;
        if (text !== (usual ??= text)) return undefined;
        count++;
      }
      return count >= leastRows ? usual : undefined;
    });
    if (fixed.some((text) => text !== undefined)) fixedBy.set(meant, fixed);
  });
  const doubted = found.filter(({ meant }) => fixedBy.has(meant!));
  if (doubted.length === 0) return new Set();

  const fields = others.map(
    ({ index, reading }) => sql`CASE WHEN NOT ${isMissing(cell(index), reading)} THEN ${cell(index)}[:200] END`,
  );
  const rowsOf = doubted.map((): (string | null)[][] => []);
  for (const [place, ...cells] of await session.tuples<[number, ...(string | null)[]]>(sql`
    SELECT texts[1]::INTEGER, ${fields} FROM ${withSuspects(table, column.index, key?.index ?? null, doubted)}
    ORDER BY source.rowid LIMIT ${Math.floor(most.cells / others.length)}`))
    rowsOf[place]!.push(cells);
  const isBorneOut = await paced(doubted.entries(), session.signal, ([place, { meant }]) =>
    fixedBy.get(meant!)!.some((usual, other) => {
      const texts = rowsOf[place]!.map((cells) => cells[other] ?? null);
      if (usual === undefined || texts.length === 0) return false;
      // A suspect is no witness, unless it goes with the rare value again and again.
      const steady = texts.length > 1 && texts.every((text) => text === texts[0]);
      return texts.every((text) => text !== null && text !== usual && (steady || !isSuspect(others[other]!, text)));
    }),
  );
  return new Set(doubted.filter((_, place) => isBorneOut[place]));
}
