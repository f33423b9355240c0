import { indexIn } from '@shared/columns/names';
import type { Profile } from '@shared/columns/profile';
import type { Step, StepOf } from '@shared/steps/step';
import { rowKeyOf } from '../facts/columns';
import { pacedEach } from '../pace';
import { listedTexts, repeatedRows } from '../rows/filters';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, cellsOf, listedIds, type Table } from '../sql/table';
import { hasTexts } from './edit';
import { withoutRows, type Kind, type StepInput, type StepOutput } from './kind';

type Groups = NonNullable<StepOf<'deduplicate'>['groups']>;

/** Each mention of a row removes one row with those texts, the last first, and never the one that a group keeps. */
async function removeReviewed(input: StepInput, indexes: number[], groups: Groups): Promise<StepOutput> {
  const { session, table } = input;
  const nameOf = (texts: string[]) => JSON.stringify(texts);
  const named = [...new Map(groups.flatMap(({ keep, remove }) => [keep, ...remove]).map((row) => [nameOf(row), row]))];
  const lists = named.map(([, texts], place) => [...texts, String(place)]);
  // A key that several different rows now share no longer says which of them was meant.
  const found = await session.tuples<[number, string]>(sql`
    SELECT texts[${indexes.length + 1}]::INTEGER, to_json(list_sort(list(source.rowid)))::VARCHAR
    FROM ${table.name} AS source JOIN (${listedTexts(lists)}) ON ${hasTexts(indexes)}
    GROUP BY 1 HAVING count(DISTINCT [${cellsOf(table)}]) = 1`);
  const rowsNamed = new Map(found.map(([place, ids]) => [named[place]![0], JSON.parse(ids) as number[]]));
  const kept = new Set(groups.map(({ keep }) => nameOf(keep)).filter((name) => rowsNamed.has(name)));
  const removed: number[] = [];
  let countUnmatched = 0;
  await pacedEach(groups, session.signal, ({ keep, remove }) => {
    for (const name of remove.map(nameOf)) {
      const rows = rowsNamed.get(name) ?? [];
      if (kept.has(nameOf(keep)) && rows.length > (kept.has(name) ? 1 : 0)) removed.push(rows.pop()!);
      else countUnmatched++;
    }
  });
  return { table: await withoutRows(input, listedIds(removed)), countUnmatched };
}

export const deduplicate: Kind<'deduplicate'> = async ({ columns, groups }, input) => {
  const indexes = columns?.map((name) => indexIn(input.table, name));
  if (groups) return removeReviewed(input, indexes ?? [], groups);
  const repeats = sql`SELECT id FROM (${repeatedRows(input.table, indexes)}) WHERE id <> leader`;
  return { table: await withoutRows(input, repeats) };
};

/**
 * The step for groups that were reviewed by `rowid`. It names each row by the table's key and the `compared` columns,
 * since the next file may give that key to another row. With no key, it names a row by all its cells.
 */
export async function removalOf(
  session: Session,
  table: Table,
  profile: Profile,
  compared: number[],
  groups: { keep: number; remove: number[] }[],
): Promise<Step> {
  const key = rowKeyOf(profile);
  const indexes = key ? [...new Set([key.index, ...compared])] : [...table.columns.keys()];
  const ids = listedIds(groups.flatMap(({ keep, remove }) => [keep, ...remove]));
  const rows = await session.tuples<[number, ...string[]]>(
    sql`SELECT rowid, ${indexes.map((index) => sql`coalesce(${cell(index)}, '')`)} FROM ${table.name} WHERE rowid IN (${ids})`,
  );
  const texts = new Map(rows.map(([id, ...cells]) => [id, cells]));
  return {
    step: 'deduplicate',
    columns: indexes.map((index) => table.columns[index]!),
    groups: groups.map(({ keep, remove }) => ({ keep: texts.get(keep)!, remove: remove.map((id) => texts.get(id)!) })),
  };
}
