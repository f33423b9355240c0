import type { ColumnSettings } from '@shared/columns/profile';
import { counted } from '@shared/wording';
import { unreadable } from '../import/refusals';
import { measureColumn } from '../profile/column';
import { conventionsOf } from '../profile/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell, cellsOf } from '../sql/table';
import { asNumeral } from '../values/number';
import { isTemporal, valueOf } from '../values/value';
import type { Narrowing, Rows, Threshold } from './store';

/** A whole number is above a threshold just when it is above its floor, which can be compared exactly. */
function floorOf(batch: number | string): bigint {
  if (typeof batch === 'number') return BigInt(Math.floor(batch));
  return BigInt(batch.split('.')[0]!) - (/^-.*\.0*[1-9]/.test(batch) ? 1n : 0n);
}

async function conditionOf(
  session: Session,
  { table, report }: Rows,
  threshold: Threshold,
  settings: ColumnSettings,
  now: string,
): Promise<Sql> {
  const index = table.columns.indexOf(threshold.column);
  if (index < 0) throw unreadable(`The incremental column ${threshold.column} is no longer there.`);
  const { reading, type } = await measureColumn(session, table, index, settings, conventionsOf(report, [], now));
  const value = valueOf(cell(index), reading);
  if (type === 'empty') return sql`false`;
  if ('time' in threshold && isTemporal(type)) return sql`${value} > ${threshold.time}::TIMESTAMPTZ::TIMESTAMP`;
  if ('batch' in threshold && type === 'integer') return sql`${value} > ${floorOf(threshold.batch)}`;
  if ('batch' in threshold && type === 'number') {
    // Numbers that are one as doubles may differ in their last digits.
    const exact = (text: Sql | string) => sql`TRY_CAST(${text} AS DECIMAL(38, 10))`;
    const isAbove = sql`${exact(asNumeral(cell(index), reading))} > ${exact(String(threshold.batch))}`;
    const batch = sql`${String(threshold.batch)}::DOUBLE`;
    return sql`CASE WHEN ${value} = ${batch} THEN ${isAbove} ELSE ${value} > ${batch} END`;
  }
  throw unreadable(
    `The incremental column ${threshold.column} no longer holds ${'time' in threshold ? 'times' : 'numbers'}.`,
  );
}

/** Replaces a table with the rows that are wanted, unless its store has seen to that. `settings` are the incremental column's. */
export async function narrow(
  session: Session,
  rows: Rows,
  { limit, threshold }: Narrowing,
  settings: ColumnSettings,
  now: string,
): Promise<Required<Rows>> {
  const { table, report, countSourceRows = table.rowCount } = rows;
  if (rows.countSourceRows !== undefined || (!threshold && table.rowCount <= (limit ?? Infinity)))
    return { table, report, countSourceRows };
  const condition = threshold ? await conditionOf(session, rows, threshold, settings, now) : sql`true`;
  const kept = await session.store(sql`SELECT ${cellsOf(table)} FROM ${table.name} WHERE ${condition} LIMIT ${limit}`);
  await session.drop(table.name);
  return { table: { ...table, ...kept }, report: { ...report, lines: null }, countSourceRows };
}

export function describeRows({ limit, threshold }: Narrowing, count: number): string {
  const rows = count === limit ? `the first ${counted(count, 'row')}` : `the ${counted(count, 'row')}`;
  if (!threshold) return rows;
  return `${rows} with ${threshold.column} ${'time' in threshold ? `after ${threshold.time}` : `greater than ${threshold.batch}`}`;
}
