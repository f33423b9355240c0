import { AssayError } from '@shared/errors';
import type { Progress, Session } from '../sql/session';
import { parquetOfText } from '../sql/snapshot';
import { identifier, sql } from '../sql/sql';
import { cell } from '../sql/table';
import { copied } from './copy';
import { rowsOf, type Export, type Output } from './output';
import { rowsHolding } from './slices';

/** DuckDB would quietly rename a column that differs from another only in the case of its ASCII letters. */
function checkNames({ columns }: Output): void {
  const seen = new Map<string, string>();
  for (const [index, { name }] of columns.entries()) {
    const refuse = (fault: string) => new AssayError('invalid_input', `${fault} Rename it, or export CSV or xlsx.`);
    if (name.includes('\0')) throw refuse(`The name of column ${index + 1} has a NUL character.`);
    const key = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    if (seen.has(key)) throw refuse(`In Parquet, the column "${name}" cannot be told from "${seen.get(key)}".`);
    seen.set(key, name);
  }
}

export function asParquet(session: Session, output: Output, progress: Progress): Export {
  checkNames(output);
  const cells = output.columns.map(({ name }, index) => sql`line.${cell(index)}::VARCHAR AS ${identifier(name)}`);
  const strings = output.columns.flatMap(({ isString }, index) => (isString ? index : []));
  // A row group is held in memory until it is written.
  const format = sql`${parquetOfText(strings)}, ROW_GROUP_SIZE ${Math.max(2048, rowsHolding(2 ** 22, output))}`;
  const bytes = copied(session, [sql`SELECT ${cells} FROM ${rowsOf(output)} AS line`], format, progress);
  return { bytes, countRows: output.rowCount, countGuarded: 0 };
}
