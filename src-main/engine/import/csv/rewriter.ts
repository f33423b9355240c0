import type { LineAccount } from '@shared/import/import';
import { limits } from '@shared/limits';
import type { LineKind, Notes } from '../notes';
import { checkCell, checkWidth, megabytes, pastLimit } from '../refusals';
import { formatRow, ordinaryRowLength, type Extent, type Punctuation } from '../regular-file';
import { couldBeFooter, footerStart } from './footer';
import type { Layout } from './layout';
import { likenessToRows, rowsWithin } from './open-quotes';
import { countLines, isBlank, lineEnd, nextLine, RecordReader, spanOf, type TextRecord } from './records';
import { emptyRow, quickRow, regularRow } from './row-patterns';

export interface SourceRow extends Pick<TextRecord, 'cells' | 'repair'> {
  line: number;
  /** How many lines it takes. */
  span: number;
  text: string;
  newline: string;
}

type HeldRow = SourceRow & { afterEmpty: boolean };

const mostFooterRows = 100;

/**
 * Turns the text of a file into the rows of a regular one, and accounts for every line. Runs of regular rows pass
 * through on one regular expression; only the others are taken apart.
 */
export class Rewriter {
  readonly account: LineAccount = { total: 0, header: 0, data: 0, skipped: 0 };
  readonly extent: Extent;
  readonly punctuation: Punctuation;
  /** For each column, how many rows with too many cells have something in it. */
  readonly filledByLongRows: number[] = [];
  rowCount = 0;
  /** Whether DuckDB, given the file itself, would read anything other than the rows written here. */
  differs: boolean;

  private readonly reader: RecordReader;
  private readonly regular: RegExp;
  private readonly empty: RegExp;
  private quick: RegExp;
  private text = '';
  private wanted = 0;
  private output = '';
  private headerRowsLeft: number;
  private unitsAhead: boolean;
  private headerText: string | undefined;
  /** Rows that are data if the table goes on, and may be a footer if it does not. */
  private held: HeldRow[] = [];
  private afterEmpty = false;
  private last: Pick<SourceRow, 'line' | 'span' | 'text'> | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly notes: Notes,
    private readonly fileName: string,
  ) {
    const { delimiter, quote, newline, width, skipLines, headerRows } = layout;
    this.punctuation = { delimiter, quote: quote || '"', newline };
    this.extent = { width, ragged: false, longestRow: 0 };
    this.differs = skipLines > 0 || headerRows > 1;
    this.headerRowsLeft = headerRows;
    this.unitsAhead = layout.hasUnits;
    this.reader = new RecordReader(layout, width);
    this.regular = regularRow(layout);
    this.empty = emptyRow(layout);
    this.quick = quickRow(layout);
  }

  /** The last row of data. */
  get lastRow(): SourceRow | undefined {
    return this.last && { ...this.last, newline: '', cells: this.reader.read(this.last.text, 0, true)!.cells };
  }

  private get inBody(): boolean {
    return this.account.total >= this.layout.skipLines && this.headerRowsLeft === 0 && !this.unitsAhead;
  }

  private get mayBeInFooter(): boolean {
    return this.afterEmpty || this.held.length > 0;
  }

  /** Takes the next piece of the file, and gives the rows that are now certain. */
  write(piece: string, final = false): string {
    const text = (this.text += piece);
    if (!final && text.length < this.wanted) return '';
    let position = 0;
    while (position < text.length) {
      position = this.passEmptyRows(text, this.passRegularRows(text, position));
      const next = position < text.length ? this.takeRecord(text, position, final) : undefined;
      if (next === undefined) break;
      position = next;
    }
    this.text = text.slice(position);
    // Waiting for twice as much keeps one huge record from being scanned again for every piece.
    this.wanted = 2 * this.text.length;
    if (final) this.release(footerStart(this.held, this.layout), true);
    const { output } = this;
    this.output = '';
    return output;
  }

  private passRegularRows(text: string, start: number): number {
    if (!this.inBody || this.mayBeInFooter || text.length > 16 * ordinaryRowLength) return start;
    const { quick } = this;
    let [previous, position, rows] = [start, start, 0];
    quick.lastIndex = start;
    while (quick.test(text) && quick.lastIndex - position < ordinaryRowLength) {
      previous = position;
      position = quick.lastIndex;
      rows++;
    }
    if (rows === 0) return start;
    this.output += text.slice(start, position);
    this.rowCount += rows;
    this.account.data += rows;
    this.account.total += rows;
    this.last = {
      line: this.account.total,
      span: 1,
      text: text.slice(previous, position - this.layout.newline.length),
    };
    return position;
  }

  /** A sheet that is formatted to its end has a million of them. */
  private passEmptyRows(text: string, start: number): number {
    if (!this.inBody || this.layout.width === 1) return start;
    for (let position = start; ; position = this.empty.lastIndex) {
      this.empty.lastIndex = position;
      const match = this.empty.exec(text);
      if (!match) return position;
      this.afterEmpty = true;
      this.skip('empty_row', { line: ++this.account.total, span: 1, text: match[1]!, newline: match[2] });
    }
  }

  /** Returns where the next record starts, or nothing if more text is needed. */
  private takeRecord(text: string, start: number, final: boolean): number | undefined {
    const { account, layout } = this;
    const line = account.total + 1;
    const overlong = text.length - start > limits.rowBytes;
    if (line <= layout.skipLines) {
      const end = lineEnd(text, start, layout.fromSheet);
      if (!final && !overlong && (end >= text.length - 1 || text[end] === '"')) return undefined;
      account.total++;
      this.skip('title', { line, span: 1, text: text.slice(start, end) });
      return nextLine(text, end);
    }
    // Past the limit, a quote that is still open is taken never to close.
    const read = this.reader.read(text, start, final || overlong);
    if (!read) return undefined;
    const record = this.withoutSwallowedRows(text, start, read, line);
    const where = `Line ${line} of ${this.fileName}`;
    checkWidth(record.cells.length, where);
    for (const cell of record.cells) checkCell(cell, where);
    if (record.end - start > limits.rowBytes)
      throw pastLimit(`${where} starts a row of more than ${megabytes(limits.rowBytes)}, which is the limit.`);

    const own = text.slice(start, record.end);
    const cells = layout.wholeLines && record.cells.length > 1 ? [own] : record.cells;
    const row = {
      cells,
      repair: record.repair,
      line,
      span: layout.fromSheet ? 1 : countLines(own),
      text: own,
      newline: text.slice(record.end, record.next),
    };
    account.total += row.span;
    if (this.headerRowsLeft > 0) this.takeHeader(row);
    else if (this.unitsAhead) this.skipUnits(row);
    else if (own.replace(/^\ufeff/, '') === this.headerText) this.skipRepeatedHeader(row);
    else this.hold(row);
    return record.next;
  }

  /** A record whose later lines are surely rows is cut down to its first line. One that is in doubt is noted. */
  private withoutSwallowedRows(text: string, start: number, record: TextRecord, line: number): TextRecord {
    const { layout, reader } = this;
    const end = lineEnd(text, start);
    if (end >= record.end || layout.fromSheet || layout.quoteGiven || this.headerRowsLeft > 0) return record;
    const own = text.slice(start, record.end);
    const rows = rowsWithin(own, reader, layout);
    if (!rows) return record;
    // Cells are judged as decoded text, which the pass beside DuckDB's own reading does not have.
    this.differs = true;
    const likeness = likenessToRows(rows, layout);
    if (likeness === 'sure')
      return { cells: reader.readAlone(text.slice(start, end)), end, next: nextLine(text, end), repair: 'stray_quote' };
    if (likeness === 'likely') this.notes.line('rows_in_cell', line, own, countLines(own));
    return record;
  }

  private skipUnits(row: SourceRow): void {
    this.unitsAhead = false;
    this.skip('units', row);
  }

  private takeHeader(row: SourceRow): void {
    if (this.headerRowsLeft-- === this.layout.headerRows && this.layout.width > 1) {
      this.headerText = row.text;
      this.quick = quickRow(this.layout, row.text);
    }
    this.account.header += row.span;
    if (row.repair) this.notes.line(row.repair, row.line, row.text, row.span);
    this.differs ||= !this.isRegular(row);
  }

  private skipRepeatedHeader(row: SourceRow): void {
    this.release();
    this.skip('repeated_header', row);
  }

  private hold(row: SourceRow): void {
    const { layout, afterEmpty, mayBeInFooter } = this;
    this.afterEmpty = layout.width > 1 && row.cells.every(isBlank);
    if (this.afterEmpty) return this.skip('empty_row', row);
    this.held.push({ ...row, afterEmpty });
    if (layout.width === 1 ? !isBlank(row.text) : !couldBeFooter(row.cells, layout, mayBeInFooter)) this.release();
    else if (this.held.length > mostFooterRows && layout.width > 1) this.keep(this.held.shift()!);
  }

  /** Settles the held rows. Those from `footer` on are notes. */
  private release(footer = Infinity, atEnd = false): void {
    for (const [index, row] of this.held.splice(0).entries()) {
      // In a single column an empty line is a missing value, unless only empty lines follow.
      if (atEnd && this.layout.width === 1) this.skip('empty_row', row);
      else if (index >= footer) this.skip('footer', row);
      else this.keep(row);
    }
  }

  private skip(kind: LineKind, row: Pick<SourceRow, 'line' | 'span' | 'text'> & { newline?: string }): void {
    this.account.skipped += row.span;
    this.notes.line(kind, row.line, row.text, row.span);
    // DuckDB passes over a line with nothing on it, except in a single column.
    this.differs ||= row.text !== '' || this.layout.width === 1 || row.newline !== this.layout.newline;
  }

  private isRegular({ text, newline }: SourceRow): boolean {
    return (
      text !== '' &&
      text.length < ordinaryRowLength &&
      (newline === '' || newline === this.layout.newline) &&
      this.regular.test(text)
    );
  }

  private keep(row: SourceRow): void {
    const { width, padding, leastWidth, newline, fromSheet } = this.layout;
    this.rowCount++;
    this.account.data += row.span;
    this.last = row;
    if (this.isRegular(row)) {
      this.output += row.text + newline;
      return;
    }
    const span = Math.max(width, spanOf(row.cells));
    // An empty last cell proves nothing: it may be the row's own, pushed right by a delimiter within a value.
    const long = spanOf(row.cells) > width - padding || (row.cells.length > width && !fromSheet);
    const misfit = long ? 'long_row' : row.cells.length < leastWidth ? 'short_row' : undefined;
    for (const kind of [row.repair, misfit, row.text.includes('\ufffd') && 'bad_bytes'] as const)
      if (kind) this.notes.line(kind, row.line, row.text, row.span);
    if (long)
      for (const [index, cell] of row.cells.entries())
        if (!isBlank(cell)) this.filledByLongRows[index] = (this.filledByLongRows[index] ?? 0) + 1;
    const written = formatRow(
      Array.from({ length: span }, (_, index) => row.cells[index] ?? ''),
      this.punctuation,
    );
    this.output += written;
    this.differs = true;
    this.extent.width = Math.max(this.extent.width, span);
    this.extent.ragged ||= span > width;
    this.extent.longestRow = Math.max(this.extent.longestRow, written.length);
  }
}
