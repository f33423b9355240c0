import { binaryFormatOf, textFormatOf } from '@shared/import/formats';
import type { ImportReport, ImportSettings, Preview } from '@shared/import/import';
import { partOf } from '../progress';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cellsOf, type Table } from '../sql/table';
import { compressionOf, unpack, type Compression } from './compression';
import { loadText } from './csv/csv';
import type { Reader, Source } from './format';
import { Notes, type LineListener } from './notes';
import { refuseOtherFormats } from './other-formats';
import { readBytes } from './text';

const previewRows = 100;

export interface FileToRead {
  path: string;
  fileName: string;
  settings: ImportSettings;
}

async function load(source: Source, unpacked?: Compression): Promise<{ table: Table; report: ImportReport }> {
  const bytes = await readBytes(source.path, 0, 1024);
  const compression = compressionOf(bytes);
  if (compression && !unpacked) {
    await using scope = source.session.scope();
    const path = scope.file();
    const enough = (first: Buffer, written: number) =>
      written > 2 ** 24 && !binaryFormatOf(first.toString('latin1', 0, 1024));
    const unpacking = { ...source, progress: partOf(source.progress, 0, 0.4) };
    await unpack(unpacking, compression, path, source.rowLimit ? enough : undefined);
    return await load({ ...source, path, progress: partOf(source.progress, 0.4, 1) }, compression);
  }
  const start = bytes.toString('latin1');
  if (!binaryFormatOf(start)) refuseOtherFormats(start, source.fileName);
  const format = binaryFormatOf(start) ?? textFormatOf(start, source.fileName);
  const read = format === 'csv' ? loadText : ((await import(`./${format}/reader.ts`)) as { read: Reader }).read;
  const { table, settings, ...found } = await read(source);
  const packing = { gzip: unpacked === 'gzip', ...(unpacked === 'zstd' && { zstd: true }) };
  return { table, report: { ...settings, ...packing, ...found, notes: source.notes.list() } };
}

/** Reads a file in DuckDB's folder into a table of text. */
export function readTable(
  session: Session,
  file: FileToRead,
  progress: Progress = () => {},
  listener?: LineListener,
): Promise<{ table: Table; report: ImportReport }> {
  return load({ session, ...file, progress, notes: new Notes(listener) });
}

/** The first rows of a file anywhere, read as `readTable` would read them. */
export async function previewTable(session: Session, file: FileToRead): Promise<Preview> {
  await using scope = session.scope();
  const source = { session: scope, ...file, progress: () => {}, notes: new Notes(), rowLimit: previewRows };
  const { table, report } = await load(source);
  const shown = cellsOf(table).map((text) => sql`coalesce(${text}[:1000], '')`);
  const rows = await scope.tuples<string[]>(sql`SELECT ${shown} FROM ${table.name} LIMIT ${previewRows}`);
  const { notes, lines, storedTypes, countOverflowColumns, ...settings } = report;
  return { settings, columns: table.columns, rows, notes };
}
