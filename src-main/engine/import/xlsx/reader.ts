import { AssayError } from '@shared/errors';
import { counted } from '@shared/wording';
import { isExpected } from '@shared/log';
import { partOf } from '../../progress';
import { sql } from '../../sql/sql';
import { cell, cellsOf, type Table } from '../../sql/table';
import { nameColumns } from '../column-names';
import { loadText } from '../csv/csv';
import type { Loaded, Source } from '../format';
import { unreadable } from '../refusals';
import { writeText } from '../regular-file';
import { Archive } from './archive';
import { chooseSheet, emptySheet } from './choose-sheet';
import { asWritten, sheetText } from './sheet-text';
import { StorageLog } from './storage-log';
import { readWorkbook } from './workbook';

async function writeSheet(
  source: Source,
  target: string,
): Promise<{ sheet: string; sheets: string[]; log?: StorageLog }> {
  using archive = await Archive.open(source);
  const workbook = await readWorkbook(archive, source.fileName);
  const open = workbook.sheets.map((each) => ({ ...each, archive, workbook }));
  const sheet = await chooseSheet(open, source);
  if (!archive.has(sheet.part)) throw new Error(`The part ${sheet.part} is missing.`);
  const sheets = workbook.sheets.map(({ name }) => name);
  if (sheets.length > 1 && source.settings.sheet === undefined) {
    source.notes.add(
      'other_sheets',
      `Read the sheet "${sheet.name}". The workbook also has: ${sheets.filter((name) => name !== sheet.name).join(', ')}.`,
      sheets.length - 1,
    );
  }
  const log = workbook.typed ? new StorageLog() : undefined;
  await writeText(source.session, target, sheetText(sheet, source, log));
  return { sheet: sheet.name, sheets, log };
}

/** A table often starts a column or two in from the edge of its sheet. */
async function withoutMargin({ session, notes }: Source, table: Table): Promise<Table> {
  const nameless = table.columns.findIndex((name, index) => name !== `column_${index + 1}`);
  const cells = cellsOf(table);
  const doubtful = nameless < 0 ? cells : cells.slice(0, nameless);
  if (doubtful.length === 0) return table;
  const [counts = []] = await session.tuples<number[]>(
    sql`SELECT ${doubtful.map((text) => sql`count(${text})`)} FROM ${table.name}`,
  );
  const margin = [...counts, 1].findIndex((count) => count > 0);
  if (margin === 0 || margin === cells.length) return table;
  const kept = cells.slice(margin).map((text, index) => sql`${text} AS ${cell(index)}`);
  const stored = await session.store(sql`SELECT ${kept} FROM ${table.name}`);
  await session.drop(table.name);
  notes.add('margin', `Left out ${counted(margin, 'empty column')} to the left of the table.`, margin);
  const names = table.columns.map((name, index) => (name === `column_${index + 1}` ? '' : name));
  return { ...stored, columns: nameColumns(names.slice(margin)) };
}

/** A sheet is written out as text and read like any other, so titles, headers and notes are found in the same way. */
export async function read(source: Source): Promise<Loaded> {
  await using scope = source.session.scope();
  const path = scope.file();
  const { log, ...chosen } = await writeSheet({ ...source, progress: partOf(source.progress, 0, 0.85) }, path).catch(
    (error: NodeJS.ErrnoException) => {
      if (error instanceof AssayError || error.name === 'AbortError' || error.syscall) throw error;
      throw unreadable(`${source.fileName} is a damaged or incomplete workbook.`, error);
    },
  );
  const text = {
    ...source,
    path,
    settings: { ...source.settings, ...asWritten },
    progress: partOf(source.progress, 0.85, 1),
  };
  const { table, settings, ...found } = await loadText(text, { fromSheet: true }).catch((error: unknown) => {
    throw isExpected(error, 'empty_file') ? emptySheet(chosen.sheet, chosen.sheets, source.fileName) : error;
  });
  const { skipLines, headerRows, keepFooter } = settings;
  const skipped = new Set(
    source.notes
      .list()
      .flatMap(({ action, lines = [] }) => (action === 'skipped' ? lines.map(({ line }) => line) : [])),
  );
  const isData = (row: number) => row > (skipLines ?? 0) + (headerRows ?? 0) && !skipped.has(row);
  const kept = await withoutMargin(source, table);
  return {
    ...found,
    table: kept,
    storedTypes: log?.count(table.columns.length, isData).slice(-kept.columns.length),
    settings: { format: 'xlsx', skipLines, headerRows, keepFooter, ...chosen },
  };
}
