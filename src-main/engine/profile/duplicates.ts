import type { ColumnMeasures } from '@shared/columns/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import {
  cell,
  cellsOf,
  isAssembled,
  listedIds,
  readingOnly,
  rowsWhere,
  sourcesOf,
  type Source,
  type Table,
} from '../sql/table';

const variedColumns = 16;

function hashRepeats(table: Table, cells: Sql[]): Sql {
  const hash = sql`hash(${cells})`;
  return sql`${hash} IN (SELECT ${hash} FROM ${table.name} GROUP BY 1 HAVING count(*) > 1)`;
}

/**
 * The rows that share their text in `cells` with another row: each one's `rowid` as `id`, the first `id` of its group
 * as `leader`, and the group's `size`. Hashes narrow the search, and the text itself decides.
 */
export function duplicateRows(table: Table, cells: Sql[], among = sql`true`): Sql {
  return sql`
    SELECT unnest(ids) AS id, list_min(ids) AS leader, len(ids) AS size FROM (
      SELECT list(rowid) AS ids FROM ${table.name}
      WHERE ${among} AND ${hashRepeats(table, cells)}
      GROUP BY ${cells} HAVING count(*) > 1)`;
}

/** The rows that repeat in the columns of `key`, kept by the first of those. They hold until a step changes one of them. */
const candidatesByColumn = new WeakMap<Source, { key: Source[]; ids: number[] }>();

/** The `rowid`s of the rows that may be duplicates, going by the columns at `indexes`, or null if they are many. */
async function candidatesIn(session: Session, table: Table, indexes: number[]): Promise<number[] | null> {
  const sources = sourcesOf(table);
  const known = sources
    .map((source) => candidatesByColumn.get(source))
    .find((found) => found?.key.every((source) => sources.includes(source)));
  if (known) return known.ids;
  const read = readingOnly(table, indexes);
  const { list } = await session.one<{ list: string | null }>(sql`
    SELECT CASE WHEN count(*) <= ${table.rowCount / 5} THEN to_json(coalesce(list(rowid), []))::VARCHAR END AS list
    FROM ${read.name} WHERE ${hashRepeats(read, indexes.map(cell))}`);
  if (list === null) return null;
  const [key, ids] = [indexes.map((index) => sources[index]!), JSON.parse(list) as number[]];
  candidatesByColumn.set(key[0]!, { key, ids });
  return ids;
}

export async function countDuplicateRows(session: Session, table: Table, columns: ColumnMeasures[]): Promise<number> {
  if (columns.some((column) => column.countDistinct === table.rowCount)) return 0;
  const repeatsIn = async (rows: Table, cells = cellsOf(table)) => {
    const query = sql`SELECT count(*) FILTER (id <> leader) AS repeats FROM (${duplicateRows(rows, cells)})`;
    return (await session.one<{ repeats: number }>(query)).repeats;
  };
  // Rows that differ in a few columns differ, and the most varied columns nearly always show it.
  const varied = [...columns.keys()].sort((a, b) => columns[b]!.countDistinct - columns[a]!.countDistinct);
  // An assembled table is slow to scan whole, so only the rows that repeat in those are gathered.
  const hasNearKey = (columns[varied[0]!]?.countDistinct ?? 0) >= 0.9 * table.rowCount;
  const ids = isAssembled(table) && (await candidatesIn(session, table, varied.slice(0, hasNearKey ? 1 : 4)));
  if (ids) {
    await using scope = session.scope();
    const wanted = sql`rowid IN (FROM ${(await scope.store(listedIds(ids))).name})`;
    const rows = await scope.store(sql`SELECT ${cellsOf(table)} FROM ${rowsWhere(table, wanted)}`);
    return await repeatsIn({ ...table, ...rows });
  }
  if (columns.length > 4 * variedColumns && (await repeatsIn(table, varied.slice(0, variedColumns).map(cell))) === 0)
    return 0;
  return repeatsIn(table);
}
