import type { Profile } from '@shared/columns/profile';
import { paced } from '../pace';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell, readingOnly, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import { isNumeric, isTemporal, positionOf, valueOf } from '../values/value';
import { columnsOf, type Column } from './columns';
import { correlationOf, trendOf } from './series';

/** A column's facts, and its cells in some rows spread evenly through the table, in their order. */
export interface SampledColumn extends Column {
  /** Null where a cell is missing. */
  texts: (string | null)[];
  /** Numbers, or times in milliseconds; NaN where there is none. Empty for other types. */
  numbers: number[];
  /** From -1, if its values fall from the first row to the last, to 1 if they rise. */
  trend: number;
}

/** What proposers and detectors are given. */
export interface Facts {
  session: Session;
  table: Table;
  profile: Profile;
  columns: SampledColumn[];
}

/** A cell as `texts` holds it. */
export const sampledText = ({ index, reading }: Column): Sql =>
  sql`CASE WHEN NOT ${isMissing(cell(index), reading)} THEN ${cell(index)}[:200] END`;

export async function sampleColumns(
  { session, table, profile }: Omit<Facts, 'columns'>,
  { rows: mostRows = 2000, cells: mostCells = 300_000, only }: { rows?: number; cells?: number; only?: string[] } = {},
): Promise<SampledColumn[]> {
  const columns = columnsOf(profile).filter(({ name }) => only?.includes(name) ?? true);
  const wanted = Math.max(100, Math.min(mostRows, mostCells / profile.variables.length));
  const ids = Array.from({ length: Math.min(table.rowCount, wanted) }, (_, place) => {
    // A fixed stride could fall in step with a cycle in the rows, so each is moved by a different part of one.
    const stride = Math.max(1, table.rowCount / wanted);
    return Math.floor(place * stride + ((place * Math.SQRT2) % 1) * (stride - 1));
  });
  const hasNumbers = ({ type }: Column) => isNumeric(type) || isTemporal(type);
  const fields = columns.flatMap((column) => [
    sampledText(column),
    hasNumbers(column) ? positionOf(valueOf(cell(column.index), column.reading), column.type) : sql`NULL`,
  ]);
  const indexes = columns.map(({ index }) => index);
  const source = readingOnly(table, indexes).name;
  const query = sql`SELECT ${fields} FROM (SELECT rowid AS id, * FROM ${source} WHERE rowid IN (${ids})) ORDER BY id`;
  const rows = ids.length > 0 ? await session.tuples<unknown[]>(query) : [];
  return paced(columns.entries(), session.signal, ([place, column]) => {
    const texts = rows.map((row) => row[2 * place] as string | null);
    const cells = hasNumbers(column) ? rows.map((row) => row[2 * place + 1]) : [];
    const numbers = cells.map((value) => (Number.isFinite(value) ? (value as number) : NaN));
    return { ...column, texts, numbers, trend: trendOf(numbers) };
  });
}

/** It moves steadily through the rows, so the next delivery may lie beyond this one. */
export const drifts = ({ trend }: SampledColumn): boolean => Math.abs(trend) > 0.45;

/** It has no trend, and is no time series, in which each value stays near the one before and may go anywhere next. */
export const isSteady = (column: SampledColumn): boolean =>
  !drifts(column) && correlationOf(column.numbers.slice(1), column.numbers.slice(0, -1)) <= 0.9;
