import { text } from 'node:stream/consumers';
import type { ExportPreview, FileOptions } from '@shared/export/export';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { asCsv, checkCharSet, guardFormulas } from './csv';
import { rowsOf, type Export, type Output } from './output';
import { asParquet } from './parquet';
import { storedAs } from './slices';

/** Whatever the format cannot hold is refused here, before any byte is given. */
export async function exportOf(
  session: Session,
  output: Output,
  options: FileOptions,
  progress: Progress,
): Promise<Export> {
  if (options.format === 'csv') return asCsv(session, output, options, progress);
  if (options.format === 'parquet') return asParquet(session, output, progress);
  return (await import('./xlsx')).asXlsx(session, output, progress);
}

/** The first rows go the way that the whole export would. */
export async function previewOf(
  session: Session,
  whole: Output,
  options: FileOptions,
  limit: number,
): Promise<ExportPreview> {
  const first = storedAs(whole, await session.store(sql`FROM ${rowsOf(whole)} LIMIT ${limit}`));
  const isCsv = options.format === 'csv';
  if (isCsv) await checkCharSet(session, first, options);
  const shown = isCsv && options.guardFormulas ? (await guardFormulas(session, first)).output : first;
  const rows = await session.tuples<string[]>(
    sql`SELECT ${shown.columns.map((column) => sql`coalesce(${column.text}, '')`)} FROM ${first.from}`,
  );
  const file = await exportOf(session, shown, { ...options, charSet: 'UTF-8', guardFormulas: false }, () => {});
  return {
    columns: shown.columns.map(({ name }) => name),
    rows,
    total: whole.rowCount,
    text: isCsv ? await text(file.bytes) : null,
  };
}
