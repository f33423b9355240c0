import type { Finding, ProblemCell, Suspect } from '@shared/problems/problems';
import { listedTexts } from '../rows/filters';
import type { Session } from '../sql/session';
import { allOf, sql, type Sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';

/** The rows of some suspects, as `source`. `texts[1]` is the place of each row's suspect among them. */
export function withSuspects(table: Table, columnIndex: number, keyIndex: number | null, suspects: Suspect[]): Sql {
  const columns = keyIndex === null ? [columnIndex] : [columnIndex, keyIndex];
  const texts = listedTexts(suspects.map(({ text, key }, place) => [String(place), text, key ?? '']));
  const same = allOf(columns.map((index, place) => sql`coalesce(${cell(index)}, '') = texts[${place + 2}]`));
  return sql`${table.name} AS source JOIN (${texts}) ON ${same}`;
}

export async function cellsOf(
  session: Session,
  table: Table,
  { kind, columnIndex, keyIndex, suspects }: Finding,
): Promise<ProblemCell[]> {
  const found = await session.tuples<[number, number]>(
    sql`SELECT source.rowid + 1, texts[1]::INTEGER FROM ${withSuspects(table, columnIndex, keyIndex, suspects)} ORDER BY 1`,
  );
  return found.map(([row, place]) => ({
    row,
    columnIndex,
    kind,
    reason: suspects[place]!.reason,
    suggestion: suspects[place]!.suggestion,
  }));
}
