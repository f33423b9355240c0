import { identifier, join, sql, type Sql } from './sql';

/**
 * Rows of text in DuckDB. Cells are in columns `c0`, `c1` and so on, an empty cell is NULL, and `rowid` is the row's
 * place in the file, from 0. `name` may be a subquery, in which `*` includes `rowid`.
 */
export interface Table {
  name: Sql;
  columns: string[];
  rowCount: number;
}

export const cell = (index: number): Sql => identifier(`c${index}`);
export const cellsOf = (table: Pick<Table, 'columns'>): Sql[] => table.columns.map((_, index) => cell(index));
/** A table's cells with no `rowid` among them, to store. */
export const allCells = (table: Table): Sql => sql`(SELECT ${cellsOf(table)} FROM ${table.name})`;
export const rowNumber = sql`(rowid + 1)`;
/** A query that gives these `rowid`s. */
export const listedIds = (ids: number[]): Sql => sql`SELECT unnest(from_json(${JSON.stringify(ids)}, '["BIGINT"]'))`;

/** Where a column's cells are stored. */
export interface Source {
  table: Sql;
  column: Sql;
}

/** Kept by a table's name, so that a copy of the `Table` with another name does not inherit them. */
const sourcesByName = new WeakMap<Sql, Source[]>();

export const isAssembled = ({ name }: Table): boolean => sourcesByName.has(name);

export const sourcesOf = ({ name, columns }: Table): Source[] =>
  sourcesByName.get(name) ?? columns.map((_, index) => ({ table: name, column: cell(index) }));

/** Columns of several stored tables side by side, each under its index. `rows` narrows every one of those tables. */
function sideBySide(sources: [number, Source][], rows?: { where: Sql; inOrder: boolean }): Sql {
  const tables = [...new Set(sources.map(([, { table }]) => table))];
  const alias = (table: Sql) => identifier(`s${tables.indexOf(table)}`);
  const from = tables.map((table, place) => {
    const part = sql`${rows ? sql`(SELECT rowid AS rowid, * FROM ${table} WHERE ${rows.where})` : table} AS ${alias(table)}`;
    if (place === 0) return part;
    return rows?.inOrder === false ? sql`JOIN ${part} USING (rowid)` : sql`POSITIONAL JOIN ${part}`;
  });
  const cells = sources.map(([index, { table, column }]) => sql`${alias(table)}.${column} AS ${cell(index)}`);
  return sql`(SELECT s0.rowid AS rowid, ${cells} FROM ${join(from)})`;
}

/** A table of columns that are already stored, with the same rows. No cell is copied. */
export function assemble(columns: string[], sources: Source[], rowCount: number): Table {
  const name = sideBySide([...sources.entries()]);
  sourcesByName.set(name, sources);
  return { name, columns, rowCount };
}

/** A table of which only these columns may be read. DuckDB scans one stored table on all threads, and several on one. */
export function readingOnly<Whole extends Table>(table: Whole, indexes: number[]): Whole {
  const sources = sourcesByName.get(table.name);
  if (!sources || indexes.length === 0) return table;
  return { ...table, name: sideBySide([...new Set(indexes)].map((index) => [index, sources[index]!])) };
}

/**
 * The rows that meet a condition on `rowid` alone, with their `rowid`. DuckDB would scan all of an assembled table for
 * them. Only a range of rows can be asked for `inOrder`.
 */
export function rowsWhere({ name }: Pick<Table, 'name'>, where: Sql, inOrder = false): Sql {
  const sources = sourcesByName.get(name);
  if (sources) return sideBySide([...sources.entries()], { where, inOrder });
  return sql`(SELECT rowid AS rowid, * FROM ${name} WHERE ${where})`;
}
