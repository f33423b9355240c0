import { sql, type Sql } from '../sql/sql';
import type { Table } from '../sql/table';

/**
 * The rows that share their text in `cells` with another row: each one's `rowid` as `id`, the first `id` of its group
 * as `leader`, and the group's `size`. Hashes narrow the search, and the text itself decides.
 */
export function duplicateRows(table: Table, cells: Sql[], among = sql`true`): Sql {
  const hash = sql`hash(${cells})`;
  return sql`
    SELECT unnest(ids) AS id, list_min(ids) AS leader, len(ids) AS size FROM (
      SELECT list(rowid) AS ids FROM ${table.name}
      WHERE ${among} AND ${hash} IN (SELECT ${hash} FROM ${table.name} GROUP BY 1 HAVING count(*) > 1)
      GROUP BY ${cells} HAVING count(*) > 1)`;
}
