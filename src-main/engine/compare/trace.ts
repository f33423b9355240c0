import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cellsOf, type Table } from '../sql/table';

/** Equal rows are told apart by their order, since a removal of duplicates keeps the first of them. */
const numbered = (table: Table) => sql`
  SELECT id, digest, row_number() OVER (PARTITION BY digest ORDER BY id) AS copy
  FROM (SELECT rowid AS id, hash([${cellsOf(table)}]) AS digest FROM ${table.name})`;

/**
 * Follows rows through a step that removed some and changed no cell. It stores each row's `id` in `after` with its
 * `origin`: its id in `before` or, if `earlier` is such a table for `before`, the origin that it has there.
 */
export async function traceRows(session: Session, before: Table, after: Table, earlier?: Sql): Promise<Sql> {
  const origins = earlier ?? sql`(SELECT rowid AS id, rowid AS origin FROM ${before.name})`;
  const { name } = await session.store(sql`
    SELECT kept.id, origin FROM (${numbered(after)}) AS kept JOIN (${numbered(before)}) AS source USING (digest, copy)
    JOIN ${origins} AS origins ON origins.id = source.id`);
  return name;
}
