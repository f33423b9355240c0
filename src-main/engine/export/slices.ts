import type { Progress, Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { copied } from './copy';
import { rowsOf, type Output } from './output';

/** How many rows hold some number of cells, up to one of DuckDB's row groups. */
export const rowsHolding = (cells: number, { columns }: Output): number =>
  Math.min(122_880, Math.ceil(cells / columns.length));

interface Lines {
  /** Over `rowsOf`. */
  cells: Sql[];
  format: Sql;
  /** DuckDB holds all that a query has yet to write in order, so one query takes no more cells than this. */
  cellsAtOnce: number;
  start?: number;
  end?: number;
}

/** `rowid` counts from 0, and `end` is not included. */
export const inRange = (start: number, end: number): Sql => sql`rowid BETWEEN ${start} AND ${end - 1}`;

export const slicesOf =
  (table: Sql): Output['slice'] =>
  (start, end) =>
    sql`(FROM ${table} WHERE ${inRange(start, end)})`;

/** An output whose rows are stored, as `rowsOf` gives them, in a table. */
export const storedAs = ({ columns }: Output, { name, rowCount }: { name: Sql; rowCount: number }): Output => ({
  columns: columns.map((column, index) => ({ ...column, text: cell(index) })),
  from: name,
  slice: slicesOf(name),
  row: sql`source_row`,
  rowCount,
});

/** Writes an output's rows from `start` up to `end`, some at a time. */
export async function* copiedInSlices(
  session: Session,
  output: Output,
  { cells, format, cellsAtOnce, start = 0, end = output.rowCount }: Lines,
  progress: Progress,
): AsyncGenerator<Buffer> {
  await using scope = session.scope();
  const whole = output.slice ? output : storedAs(output, await scope.store(sql`FROM ${rowsOf(output)}`));
  const size = rowsHolding(cellsAtOnce, output);
  const queries = Array.from({ length: Math.ceil((end - start) / size) }, (_, index) => {
    const from = whole.slice!(start + index * size, Math.min(end, start + (index + 1) * size));
    return sql`SELECT ${cells} FROM ${rowsOf({ ...whole, from })}`;
  });
  yield* copied(session, queries, format, progress);
}
