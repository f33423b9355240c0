import type { ImportSettings } from '@shared/import/import';
import { checkWidth } from '../refusals';
import { commonest, mostly } from './cell-kind';
import { detectDialect, type DetectedDialect } from './dialect';
import { columnsBelow, columnsOf, continuesHeader, isHeader, joinHeader, type Column } from './header';
import { isSplitSentence } from './prose';
import {
  countFilled,
  countLines,
  firstRecords,
  isBlank,
  lineEnd,
  marginOf,
  nextLine,
  RecordReader,
  spanOf,
  type PlacedRecord,
} from './records';
import { countTitleRecords } from './titles';
import { isUnitsRow } from './units';

/** Where the table lies in a text file, and how it is written. */
export interface Layout extends DetectedDialect {
  newline: string;
  skipLines: number;
  headerRows: number;
  header: string[];
  /** How many cells a regular row has, counting those left by trailing delimiters. */
  width: number;
  /** How many of those, at the right, lie past the header and are left empty. */
  padding: number;
  /** A row with fewer cells than this is short. */
  leastWidth: number;
  /** How many columns at the left have no name and nothing in them. */
  margin: number;
  /** What the first rows hold. */
  columns: Column[];
  /** A row of units follows the header, and is not part of it. */
  hasUnits: boolean;
  /** The user gave the quote character, and so vouches for cells of several lines. */
  quoteGiven: boolean;
  keepFooter: boolean;
  /** The text was made from a sheet: a record is one "line" whatever its cells hold. */
  fromSheet: boolean;
}

const recordsJudged = 200;

function countHeaderRows(rows: string[][]): number {
  const [first] = rows;
  if (!first || !isHeader(first, columnsBelow(rows, 0))) return 0;
  let count = 1;
  while (
    count < 4 &&
    rows[count] &&
    first.length > 1 &&
    continuesHeader(rows[count - 1]!, rows[count]!, columnsBelow(rows, count))
  )
    count++;
  return count;
}

/** R's `write.table` starts each row with a quoted name of its own, and gives that column no cell in the header. */
function hasRowNames(text: string, quote: string, header: PlacedRecord | undefined, body: PlacedRecord[]): boolean {
  return (
    header !== undefined &&
    text[header.start] === quote &&
    mostly(body, ({ start, cells }) => text[start] === quote && cells.length === header.cells.length + 1) &&
    !mostly(body, ({ cells }) => isBlank(cells.at(-1)!)) &&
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

  const rough = read().filter(({ cells }) => countFilled(cells) > 0);
  checkWidth(Math.max(0, ...rough.map(({ cells }) => cells.length)), fileName);
  // Of equally common widths the later is taken, as titles come first.
  const widths = rough.flatMap(({ cells }) => (isSplitSentence(cells) ? [] : [cells.length])).reverse();
  const usualWidth = dialect.wholeLines ? 1 : (commonest(widths.filter((count) => count > 1)).item ?? 1);
  const all = read(usualWidth).map((record) =>
    dialect.wholeLines ? { ...record, cells: [record.cells.join(dialect.delimiter)] } : record,
  );

  const titles = given.skipLines === undefined ? countTitleRecords(all, usualWidth, dialect.skipSpaces) : 0;
  const records = all.slice(titles);
  const titleLines = fromSheet ? titles : countLines(text.slice(0, records[0]?.start)) - 1;
  const rows = records.map(({ cells }) => cells);
  const headerRows = given.headerRows ?? countHeaderRows(rows);
  const hasUnits =
    !given.keepFooter &&
    headerRows > 0 &&
    usualWidth > 1 &&
    isUnitsRow(rows[headerRows] ?? [], columnsBelow(rows, headerRows));
  const body = records.slice(headerRows + Number(hasUnits)).filter(({ cells }) => countFilled(cells) > 0);
  const columns = columnsOf(body.map(({ cells }) => cells));
  const names = joinHeader(rows.slice(0, headerRows));
  const header = headerRows === 1 && hasRowNames(text, dialect.quote, records[0], body) ? ['', ...names] : names;

  // A column is made only for cells that hold something, or for delimiters that end most rows.
  const named = headerRows > 0 ? Math.max(spanOf(header), 1) : usualWidth;
  const trailing = mostly(
    body.filter(({ cells }) => cells.length === usualWidth),
    ({ cells }) => spanOf(cells) <= header.length,
  );
  const width = headerRows === 0 ? usualWidth : Math.max(named, trailing ? usualWidth : header.length);
  const firstFilled = columns.findIndex(({ cells }) => cells.length > 0);
  return {
    ...dialect,
    newline: commonest(records.map(({ end, next }) => text.slice(end, next)).filter(Boolean)).item ?? '\n',
    skipLines: knownLines + titleLines,
    headerRows,
    header,
    width,
    padding: headerRows > 0 ? Math.max(0, width - Math.max(named, header.length)) : 0,
    leastWidth: named,
    margin: Math.min(headerRows > 0 ? marginOf(header) : width, Math.max(0, firstFilled)),
    columns,
    hasUnits,
    quoteGiven: given.quote !== undefined,
    keepFooter: given.keepFooter ?? false,
    fromSheet,
  };
}
