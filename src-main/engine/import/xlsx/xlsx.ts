import { AssayError } from '@shared/errors';
import { counted } from '@shared/wording';
import { sql } from '../../sql/sql';
import { cell, cellsOf, type Table } from '../../sql/table';
import { nameColumns } from '../column-names';
import { loadText } from '../csv/csv';
import type { Loaded, Source } from '../format';
import { checkWidth, emptyFile, unreadable } from '../refusals';
import { formatRow, standardPunctuation, stretch, writeText } from '../regular-file';
import type { Storage } from '../stored-types';
import { Archive, type XmlListener } from './archive';
import { cellTextFor, storageOf } from './cell-text';
import { StorageLog } from './storage-log';
import { readWorkbook, workbookPart, type Sheet, type Workbook } from './workbook';

const mostSheetRows = 2 ** 20;
/** The widest of this many first rows gives the width of the table. */
const rowsMeasured = 300;

const columnIndex = (reference: string) =>
  [.../^[A-Z]*/.exec(reference)![0]].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** The rows of a sheet, a batch at a time, with empty ones in their places. */
async function* sheetRows(
  archive: Archive,
  workbook: Workbook,
  sheet: Sheet,
  source: Source,
  uncalculated = { count: 0 },
  log?: StorageLog,
): AsyncGenerator<string[][]> {
  const cellText = cellTextFor(workbook);
  let rows: string[][] = [];
  let cells: string[] = [];
  let storages: Storage[] = [];
  let [rowNumber, rowsGiven, column, type, style, stored] = [0, 0, -1, 'n', 0, ''];
  let [inValue, phonetic, awaitsValue] = [false, false, false];
  const listener: XmlListener = {
    open(name, { r, t = 'n', s }) {
      if (name === 'row') [rowNumber, column, cells, storages] = [r ? Number(r) : rowNumber + 1, -1, [], []];
      if (name === 'c')
        [column, type, style, stored, awaitsValue] = [r ? columnIndex(r) : column + 1, t, Number(s ?? 0), '', false];
      if (name === 'f') awaitsValue = type !== 'str';
      if (name === 'rPh') phonetic = true;
      inValue = name === 'v' || (name === 't' && !phonetic);
    },
    text: (piece) => inValue && (stored += piece),
    close(name) {
      inValue = false;
      if (name === 'rPh') phonetic = false;
      if (name === 'c' && stored === '' && awaitsValue) uncalculated.count++;
      if (name === 'c' && stored !== '') {
        checkWidth(column + 1, source.fileName);
        cells[column] = cellText(type, style, stored);
        storages[column] = storageOf(type, workbook.formats[style] ?? '', cells[column]!);
      }
      if (name !== 'row' || !cells.some(Boolean)) return;
      if (!(rowNumber <= mostSheetRows)) throw new Error('A row lies outside the sheet.');
      while (++rowsGiven < rowNumber) rows.push([]);
      rows.push(cells);
      log?.add(rowNumber, storages);
    },
  };
  const pieces = archive.scan(sheet.part, listener, source.progress);
  try {
    while (!(await pieces.next()).done) {
      yield rows;
      rows = [];
    }
  } finally {
    await pieces.return(undefined);
  }
}

async function* asText(batches: AsyncIterable<string[][]>, rowLimit = Infinity): AsyncGenerator<string> {
  const waiting: string[][] = [];
  let [width, count] = [0, 0];
  const flush = () => {
    width ||= waiting.reduce((widest, row) => Math.max(widest, row.length), 1);
    const padded = waiting
      .splice(0)
      .map((row) => Array.from({ length: Math.max(width, row.length) }, (_, index) => row[index] ?? ''));
    return padded.map((row) => (row.some(Boolean) ? formatRow(row, standardPunctuation) : '\n')).join('');
  };
  for await (const batch of batches) {
    for (const row of batch) waiting.push(row);
    if ((count += batch.length) >= rowsMeasured) yield flush();
    if (count > rowLimit + rowsMeasured) return;
  }
  yield flush();
}

/** The one asked for, or else the first visible sheet that holds a table rather than a few words. */
async function chooseSheet(archive: Archive, workbook: Workbook, source: Source): Promise<Sheet> {
  const { sheets } = workbook;
  const { sheet: wanted } = source.settings;
  if (wanted !== undefined) {
    const sheet = sheets.find(({ name }) => name === wanted);
    if (sheet) return sheet;
    throw new AssayError(
      'invalid_input',
      `${source.fileName} has no sheet "${wanted}". It has: ${sheets.map(({ name }) => name).join(', ')}.`,
    );
  }
  let firstFilled: Sheet | undefined;
  for (const sheet of sheets.filter(({ hidden }) => !hidden)) {
    let [rows, wideRows] = [0, 0];
    for await (const batch of sheetRows(archive, workbook, sheet, { ...source, progress: () => {} })) {
      rows += batch.filter((row) => row.length > 0).length;
      wideRows += batch.filter((row) => row.filter(Boolean).length > 1).length;
      if (wideRows > 1 || rows > 20) return sheet;
    }
    if (rows > 0) firstFilled ??= sheet;
  }
  if (firstFilled) return firstFilled;
  throw emptyFile(source.fileName);
}

async function writeSheet(
  source: Source,
  target: string,
): Promise<{ sheet: string; sheets: string[]; log?: StorageLog }> {
  const archive = await Archive.open(source);
  try {
    if (!archive.has(workbookPart))
      throw unreadable(
        `${source.fileName} is a zip archive but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.`,
      );
    const workbook = await readWorkbook(archive);
    const sheet = await chooseSheet(archive, workbook, source);
    const uncalculated = { count: 0 };
    const log = workbook.typed ? new StorageLog() : undefined;
    await writeText(
      source.session,
      target,
      asText(sheetRows(archive, workbook, sheet, source, uncalculated, log), source.rowLimit),
    );
    const sheets = workbook.sheets.map(({ name }) => name);
    if (sheets.length > 1 && source.settings.sheet === undefined) {
      source.notes.add(
        'other_sheets',
        `Read the sheet "${sheet.name}". The workbook also has: ${sheets.filter((name) => name !== sheet.name).join(', ')}.`,
        sheets.length - 1,
      );
    }
    if (uncalculated.count > 0) {
      source.notes.add(
        'uncalculated',
        `Found ${counted(uncalculated.count, 'formula')} with no stored result, read as empty. Open the workbook in a spreadsheet and save it to calculate them.`,
        uncalculated.count,
      );
    }
    return { sheet: sheet.name, sheets, log };
  } finally {
    archive.close();
  }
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
  try {
    const kept = cells.slice(margin).map((text, index) => sql`${text} AS ${cell(index)}`);
    const stored = await session.store(sql`SELECT ${kept} FROM ${table.name}`);
    notes.add('margin', `Left out ${counted(margin, 'empty column')} to the left of the table.`, margin);
    const names = table.columns.map((name, index) => (name === `column_${index + 1}` ? '' : name));
    return { ...stored, columns: nameColumns(names.slice(margin)) };
  } finally {
    await session.drop(table.name);
  }
}

/** A sheet is written out as text and read like any other, so titles, headers and notes are found in the same way. */
export function loadWorkbook(source: Source): Promise<Loaded> {
  return source.session.withFile(async (path) => {
    const { log, ...chosen } = await writeSheet({ ...source, progress: stretch(source.progress, 0, 0.85) }, path).catch(
      (error: NodeJS.ErrnoException) => {
        if (error instanceof AssayError || error.name === 'AbortError' || error.syscall) throw error;
        throw unreadable(`${source.fileName} is a damaged or incomplete workbook.`, error);
      },
    );
    const asWritten = { encoding: 'UTF-8', delimiter: ',', quote: '"', escape: 'doubled', skipSpaces: false } as const;
    const text = {
      ...source,
      path,
      settings: { ...source.settings, ...asWritten },
      progress: stretch(source.progress, 0.85, 1),
    };
    const { table, lines, settings } = await loadText(text, { fromSheet: true });
    const { skipLines, headerRows, keepFooter } = settings;
    const skipped = new Set(
      source.notes
        .list()
        .flatMap(({ action, lines = [] }) => (action === 'skipped' ? lines.map(({ line }) => line) : [])),
    );
    const isData = (row: number) => row > (skipLines ?? 0) + (headerRows ?? 0) && !skipped.has(row);
    const kept = await withoutMargin(source, table);
    return {
      table: kept,
      storedTypes: log?.count(table.columns.length, isData).slice(-kept.columns.length),
      lines,
      settings: { format: 'xlsx', skipLines, headerRows, keepFooter, ...chosen },
    };
  });
}
