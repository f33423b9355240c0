import type { ImportSettings } from '@shared/import';
import { checkWidth } from '../refusals';
import { commonest } from './cell-kind';
import { detectDialect, type DetectedDialect } from './dialect';
import { columnsOf, continuesHeader, isClearlyHeader, isHeader, joinHeader, judge } from './header';
import { countLines, firstRecords, isBlank, lineEnd, nextLine, RecordReader, type PlacedRecord } from './records';

/** Where the table lies in a text file, and how it is written. */
export interface Layout extends DetectedDialect {
  newline: string;
  skipLines: number;
  headerRows: number;
  header: string[];
  /** How many cells a regular row has, counting those left by trailing delimiters. */
  width: number;
  /** A row with fewer cells than this is short. */
  leastWidth: number;
  /** Text in the first column, alone in its row, is then a note. */
  firstColumnTyped: boolean;
  keepFooter: boolean;
  /** The text was made from a sheet: a record is one "line" whatever its cells hold. */
  fromSheet: boolean;
}

const recordsJudged = 200;
const mostTitleRecords = 40;
const bodyRows = 40;

const filledIn = ({ cells }: PlacedRecord) => cells.filter((cell) => !isBlank(cell)).length;
const spanOf = (cells: string[]) => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

function columnsBelow(records: PlacedRecord[], index: number) {
  const own = records[index]?.cells.join('\0');
  const body = records.slice(index + 1).filter((record) => filledIn(record) > 0 && record.cells.join('\0') !== own);
  return columnsOf(body.slice(0, bodyRows).map(({ cells }) => cells));
}

/** How many records are titles, notes or empty rows above the table. */
function countTitleRecords(records: PlacedRecord[], width: number): number {
  const filled = records.map(filledIn);
  const first = Math.max(
    0,
    filled.findIndex((count) => count > 0),
  );
  const span = commonest(records.map(({ cells }) => spanOf(cells)).filter((count) => count > 1)).item ?? 1;
  if (width === 1) return first;

  let start = first;
  for (let index = first + 1; index < Math.min(records.length, mostTitleRecords); index++) {
    if (filled[index] === 0) continue;
    const above = records.slice(start, index).filter((record) => filledIn(record) > 0);
    if (
      above.length > 1 &&
      above.some((record) => record.cells.length === width && filledIn(record) > Math.max(2, span / 2))
    )
      break;
    const record = records[index]!;
    const apart = filled[index - 1] === 0;
    const columns = columnsBelow(records, index);
    const clear = isClearlyHeader(record.cells, columns) && filled[index]! > 1;
    const plausible = filled[index]! > 1 && isHeader(record.cells, columns);
    const isTitle = (title: PlacedRecord) => {
      const count = filledIn(title);
      const lone = count === 1 && (!isBlank(title.cells[0]!) || apart);
      if (lone)
        return (
          clear ||
          (apart && filled[index]! > 1) ||
          (plausible &&
            (span > 2 || title.cells.length === 1) &&
            !title.repair &&
            judge(record.cells, columns).values === 0 &&
            filled[index]! > 2)
        );
      if (title.cells[0]!.startsWith('#') && title.cells.length !== width) return plausible;
      if (title.cells.length !== width && record.cells.length === width)
        return clear && (apart || title.cells.length > width || !continuesHeader(title.cells, record.cells, columns));
      return apart && count < filled[index]! && (clear || (plausible && count <= 2)) && spanOf(title.cells) <= 2;
    };
    if (above.every(isTitle)) start = index;
  }
  return start;
}

function countHeaderRows(records: PlacedRecord[]): number {
  const [first] = records;
  if (!first || !isHeader(first.cells, columnsBelow(records, 0))) return 0;
  let rows = 1;
  while (
    rows < 4 &&
    records[rows] &&
    first.cells.length > 1 &&
    continuesHeader(records[rows - 1]!.cells, records[rows]!.cells, columnsBelow(records, rows))
  )
    rows++;
  return rows;
}

/** R's `write.table` starts each row with a quoted name of its own, and gives that column no cell in the header. */
function hasRowNames(text: string, quote: string, header: PlacedRecord | undefined, body: PlacedRecord[]): boolean {
  return (
    header !== undefined &&
    [header, ...body].every(({ start }) => text[start] === quote) &&
    body.every(({ cells }) => cells.length === header.cells.length + 1) &&
    body.some(({ cells }) => !isBlank(cells.at(-1)!)) &&
    new Set(body.map(({ cells }) => cells[0])).size === body.length
  );
}

function pastLines(text: string, count: number, fromSheet: boolean): number {
  let position = 0;
  for (let line = 0; line < count; line++) position = nextLine(text, lineEnd(text, position, fromSheet));
  return position;
}

/** Fills in the settings that are not given, from the first lines of a file. */
export function detectLayout(head: string, given: ImportSettings, fileName: string, fromSheet = false): Layout {
  const declared = /^"?sep=(.)"?[,;]*(?:\r|\n|$)/i.exec(head)?.[1];
  const knownLines = given.skipLines ?? (declared ? 1 : 0);
  const text = head.slice(pastLines(head, knownLines, fromSheet));
  const dialect = detectDialect(text, { ...given, delimiter: given.delimiter ?? declared });
  const read = (width?: number) => firstRecords(text, new RecordReader(dialect, width), recordsJudged);

  const rough = read().filter((record) => filledIn(record) > 0);
  checkWidth(Math.max(0, ...rough.map(({ cells }) => cells.length)), fileName);
  // Of equally common widths the later is taken, as titles come first.
  const widths = rough.map(({ cells }) => cells.length).reverse();
  const usualWidth = dialect.wholeLines ? 1 : (commonest(widths.filter((count) => count > 1)).item ?? 1);
  const all = read(usualWidth).map((record) =>
    dialect.wholeLines ? { ...record, cells: [record.cells.join(dialect.delimiter)] } : record,
  );

  const titles = given.skipLines === undefined ? countTitleRecords(all, usualWidth) : 0;
  const records = all.slice(titles);
  const titleLines = fromSheet ? titles : countLines(text.slice(0, records[0]?.start)) - 1;
  const headerRows = given.headerRows ?? countHeaderRows(records);
  const body = records.slice(headerRows).filter((record) => filledIn(record) > 0);
  const names = joinHeader(records.slice(0, headerRows).map(({ cells }) => cells));
  const header = headerRows === 1 && hasRowNames(text, dialect.quote, records[0], body) ? ['', ...names] : names;

  // A column is made only for cells that hold something, or for delimiters that end most rows.
  const named = headerRows > 0 ? Math.max(spanOf(header), 1) : usualWidth;
  const trailing = body.every(({ cells }) => cells.length !== usualWidth || spanOf(cells) <= header.length);
  const width = headerRows === 0 ? usualWidth : Math.max(named, trailing ? usualWidth : header.length);
  return {
    ...dialect,
    newline: commonest(records.map(({ end, next }) => text.slice(end, next)).filter(Boolean)).item ?? '\n',
    skipLines: knownLines + titleLines,
    headerRows,
    header,
    width,
    leastWidth: named,
    firstColumnTyped: !['text', 'blank'].includes(
      columnsOf(body.slice(0, bodyRows).map(({ cells }) => cells.slice(0, 1)))[0]?.kind ?? 'text',
    ),
    keepFooter: given.keepFooter ?? false,
    fromSheet,
  };
}
