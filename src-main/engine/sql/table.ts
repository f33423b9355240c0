import { identifier, sql, type Sql } from './sql';

/**
 * Rows of text in DuckDB. Cells are in columns `c0`, `c1` and so on, an empty cell is NULL, and `rowid` is the row's
 * place in the file, from 0.
 */
export interface Table {
  name: Sql;
  columns: string[];
  rowCount: number;
}

export const cell = (index: number): Sql => identifier(`c${index}`);
export const cellsOf = (table: Pick<Table, 'columns'>): Sql[] => table.columns.map((_, index) => cell(index));
export const rowNumber = sql`(rowid + 1)`;
