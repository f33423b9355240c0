import type { Duplicates } from '@shared/duplicates/procedures';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { repeatedRows, type ProfiledTable } from './filters';
import { fetchRows } from './page';

/** The repeated rows, each with its group's `place` among the groups and its own `turn` in the group, both from 1. */
export const groupedRows = (table: ProfiledTable, columns?: number[]): Sql => sql`
  SELECT id, size, dense_rank() OVER (ORDER BY leader) AS place, row_number() OVER (PARTITION BY leader ORDER BY id) AS turn
  FROM (${repeatedRows(table, columns)}) ORDER BY leader, id`;

/** Counts all the stored `groupedRows`, and gives some of their groups. */
export async function pageOfGroups(
  session: Session,
  table: ProfiledTable,
  grouped: Sql,
  page: { columns?: number[]; offset: number; limit: number; rowsPerGroup?: number },
): Promise<Duplicates> {
  const { columns, offset, limit, rowsPerGroup = table.rowCount } = page;
  const { countGroups, countRows } = await session.one<{ countGroups: number; countRows: number }>(
    sql`SELECT coalesce(max(place), 0) AS countGroups, count(*) AS countRows FROM ${grouped}`,
  );
  const members = await session.tuples<[number, number, number]>(
    sql`SELECT id, size, turn FROM ${grouped} WHERE place > ${offset} AND place <= ${offset + limit} AND turn <= ${rowsPerGroup}`,
  );
  const groups: { size: number; rows: number[] }[] = [];
  for (const [id, size, turn] of members) {
    if (turn === 1) groups.push({ size, rows: [] });
    groups.at(-1)!.rows.push(id + 1);
  }
  const leaders = await fetchRows(
    session,
    table,
    groups.map(({ rows }) => rows[0]! - 1),
  );
  return {
    countGroups,
    countRows,
    countSurplus: countRows - countGroups,
    groups: leaders.map(({ cells }, index) => ({
      ...groups[index]!,
      cells: columns?.map((column) => cells[column]!) ?? cells,
    })),
  };
}
