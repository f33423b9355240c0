import type { ImportReport, ImportSettings, Preview } from '@shared/import/import';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cellsOf, type Table } from '../sql/table';
import { csv } from './csv/csv';
import type { Format, Source } from './format';
import { gunzip, isGzip } from './gzip';
import { Notes, type LineListener } from './notes';
import { otherFormats } from './other-formats';
import { parquet } from './parquet/parquet';
import { stretch } from './regular-file';
import { readBytes } from './text';

const previewRows = 100;

const xlsx: Format = {
  recognises: (start) => start.toString('latin1', 0, 4) === 'PK\x03\x04',
  load: async (source) => (await import('./xlsx/xlsx')).loadWorkbook(source),
};

const json: Format = {
  recognises: (start, fileName) =>
    /\.(json|jsonl|ndjson)$/i.test(fileName) || /^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:/.test(start.toString()),
  load: async (source) => (await import('./json/json')).loadJson(source),
};

/** The first that recognises a file reads it. */
const binaryFormats = [xlsx, parquet];
const formats = [...binaryFormats, ...otherFormats, json, csv];

export interface FileToRead {
  path: string;
  fileName: string;
  settings: ImportSettings;
}

async function load(source: Source, gzip = false): Promise<{ table: Table; report: ImportReport }> {
  const start = await readBytes(source.path, 0, 1024);
  if (isGzip(start) && !gzip) {
    return source.session.withFile(async (path) => {
      const enough = (first: Buffer, bytes: number) =>
        bytes > 2 ** 24 && !binaryFormats.some((format) => format.recognises(first, ''));
      await gunzip(
        { ...source, progress: stretch(source.progress, 0, 0.4) },
        path,
        source.rowLimit ? enough : undefined,
      );
      return load({ ...source, path, progress: stretch(source.progress, 0.4, 1) }, true);
    });
  }
  const format = formats.find(({ recognises }) => recognises(start, source.fileName.replace(/\.gz$/i, ''))) ?? csv;
  const { table, settings, ...found } = await format.load(source);
  return { table, report: { ...settings, gzip, ...found, notes: source.notes.list() } };
}

/** Reads a file in DuckDB's folder into a table of text, which the caller drops. */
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
  const { table, report } = await load({
    session,
    ...file,
    progress: () => {},
    notes: new Notes(),
    rowLimit: previewRows,
  });
  try {
    const shown = cellsOf(table).map((text) => sql`coalesce(${text}[:1000], '')`);
    const rows = await session.tuples<string[]>(sql`SELECT ${shown} FROM ${table.name} LIMIT ${previewRows}`);
    const { notes, lines, storedTypes, countOverflowColumns, ...settings } = report;
    return { settings, columns: table.columns, rows, notes };
  } finally {
    await session.drop(table.name);
  }
}
