import { delimiters } from '@shared/import/import';
import { escapeRegex } from '../../sql/sql';

export interface Dialect {
  delimiter: string;
  /** `''` when nothing is quoted. */
  quote: string;
  escape: 'doubled' | 'backslash';
  skipSpaces: boolean;
}

export interface TextRecord {
  cells: string[];
  /** Where its text ends, and where the next record starts. */
  end: number;
  next: number;
  repair?: 'stray_quote' | 'other_delimiter';
}

/** What to make of a cell whose quotes do not pair up: give up, end it at a quote that ends a cell, or unquote it. */
type Tolerance = 'none' | 'loose' | 'literal';
type Split = Pick<TextRecord, 'cells' | 'end'>;

/** How far past a broken line its repair may look. */
const lookahead = 65_536;
const restOfLine = /[^\r\n]*/y;
const restOfSheetRow = /(?:[^"\n]+|"[^"]*")*/y;

/** Text made from a sheet is well quoted, and its line breaks within quotes do not end a "line". */
export function lineEnd(text: string, start: number, fromSheet = false): number {
  const rest = fromSheet ? restOfSheetRow : restOfLine;
  rest.lastIndex = start;
  rest.test(text);
  return rest.lastIndex;
}

export const nextLine = (text: string, end: number): number =>
  Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
export const countLines = (text: string): number => 1 + (text.match(/\r\n|\r|\n/g)?.length ?? 0);
/** Only ASCII is tested, so the answer is the same whether or not the bytes have been decoded. */
export const isBlank = (cell: string): boolean => /^[ \t]*$/.test(cell);
export const countFilled = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length;
/** How many cells there are up to the last that holds something. */
export const spanOf = (cells: string[]): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1;
/** How many empty cells come before the first that holds something. */
export const marginOf = (cells: string[]): number =>
  Math.max(
    0,
    cells.findIndex((cell) => !isBlank(cell)),
  );

class Splitter {
  private readonly plain: RegExp;
  private readonly escaped: RegExp;

  constructor(private readonly dialect: Dialect) {
    const [delimiter, quote] = [dialect.delimiter, dialect.quote].map(escapeRegex) as [string, string];
    const ordinary = `[^${delimiter}\\r\\n\\\\]*`;
    this.plain = new RegExp(
      dialect.escape === 'backslash' ? `${ordinary}(?:\\\\[^\\r\\n]?${ordinary})*` : `[^${delimiter}\\r\\n]*`,
      'y',
    );
    this.escaped = new RegExp(`\\\\([${delimiter}${quote}\\\\])`, 'g');
  }

  /** `'open'` when the text ends inside quotes. */
  split(text: string, start: number, tolerance: Tolerance): Split | 'open' | 'broken' {
    const { delimiter, quote, skipSpaces } = this.dialect;
    const cells: string[] = [];
    for (let position = start; ; position++) {
      const first = delimiter === ' ' && !skipSpaces ? position : pastSpaces(text, position);
      let close = -1;
      if (text[first] === quote) {
        close = this.closingQuote(text, first);
        const sound = close >= 0 && this.cellEnd(text, close) >= 0;
        if (first > position && !skipSpaces) {
          // After a space, a quote is ordinary text unless it wraps the whole cell on this line.
          if (!sound || close > lineEnd(text, first)) close = -1;
        } else if (!sound) {
          if (tolerance === 'none') return close < 0 ? 'open' : 'broken';
          close = tolerance === 'loose' ? this.quoteEndingCell(text, first) : -1;
        }
      }
      if (close >= 0) {
        const inner = text.slice(first + 1, close);
        cells.push(this.dialect.escape === 'doubled' ? inner.replaceAll(quote + quote, quote) : this.unescape(inner));
        position = this.cellEnd(text, close);
      } else {
        const from = skipSpaces ? first : position;
        this.plain.lastIndex = from;
        this.plain.test(text);
        position = this.plain.lastIndex;
        const own = text.slice(from, position);
        cells.push(this.dialect.escape === 'doubled' ? own : this.unescape(own));
      }
      if (text[position] !== delimiter) return { cells, end: position };
    }
  }

  private unescape(text: string): string {
    return text.replace(this.escaped, '$1');
  }

  private closingQuote(text: string, open: number): number {
    const { quote, escape } = this.dialect;
    for (let at = text.indexOf(quote, open + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
      if (escape === 'doubled') {
        if (text[at + 1] !== quote) return at;
        at++;
      } else {
        let before = at;
        while (text[before - 1] === '\\') before--;
        if ((at - before) % 2 === 0) return at;
      }
    }
    return -1;
  }

  private quoteEndingCell(text: string, open: number): number {
    let at = text.indexOf(this.dialect.quote, open + 1);
    while (at >= 0 && this.cellEnd(text, at) < 0) at = text.indexOf(this.dialect.quote, at + 1);
    return at;
  }

  /** Where the cell ends if this quote closes it, or -1 if other text follows. */
  private cellEnd(text: string, quote: number): number {
    const { delimiter } = this.dialect;
    const end = delimiter === ' ' ? quote + 1 : pastSpaces(text, quote + 1);
    return end === text.length || text[end] === delimiter || text[end] === '\n' || text[end] === '\r' ? end : -1;
  }
}

function pastSpaces(text: string, position: number): number {
  while (text[position] === ' ') position++;
  return position;
}

/**
 * Cuts text into records. Papa Parse cannot do this part: it takes one line end for a whole file, and lets an unclosed
 * quote swallow the lines after it.
 */
export class RecordReader {
  private readonly splitter: Splitter;
  private readonly backslashed: Splitter;
  private readonly others: [string, Splitter][];

  /** `width`, the number of cells expected, decides between repairs. */
  constructor(
    private readonly dialect: Dialect,
    private readonly width?: number,
  ) {
    this.splitter = new Splitter(dialect);
    this.backslashed = new Splitter({ ...dialect, escape: 'backslash' });
    this.others = Object.keys(delimiters).flatMap((delimiter) =>
      delimiter === dialect.delimiter ? [] : [[delimiter, new Splitter({ ...dialect, delimiter })]],
    );
  }

  /** `null` when more text is needed to tell. `final` says that no more will come. */
  read(text: string, start: number, final: boolean): TextRecord | null {
    const strict = this.splitter.split(text, start, 'none');
    if (!final && (strict === 'open' || (strict !== 'broken' && strict.end >= text.length - 1))) return null;
    const record = (split: Split, repair?: TextRecord['repair']) => ({
      ...split,
      next: nextLine(text, split.end),
      repair,
    });
    const fits = (split: Split | string): split is Split =>
      typeof split !== 'string' && split.cells.length === (this.width ?? split.cells.length);
    const needsNoRepair = ({ cells }: Split) => cells.length === (this.width ?? cells.length) || cells.every(isBlank);
    if (typeof strict !== 'string' && needsNoRepair(strict)) return record(strict);

    const end = lineEnd(text, start);
    if (!final && text.length < end + lookahead) return null;
    const line = text.slice(start, end);
    const inLine = (splitter: Splitter, tolerance: Tolerance) => {
      const split = splitter.split(line, 0, tolerance);
      return typeof split === 'string' ? split : { cells: split.cells, end };
    };
    const redelimited = this.redelimit(line, inLine).find(fits);
    if (redelimited) return record(redelimited, 'other_delimiter');
    if (typeof strict !== 'string' && strict.end === end) return record(strict);

    // A quote may run on into the next line only if that line is not a row in its own right.
    const after = nextLine(text, end);
    const leftOpen = inLine(this.splitter, 'none') === 'open';
    if (leftOpen && !fits(this.splitter.split(text.slice(after, lineEnd(text, after)), 0, 'loose'))) {
      if (typeof strict !== 'string') return record(strict);
      const spanning = this.splitter.split(text.slice(0, end + lookahead), start, 'loose');
      if (fits(spanning)) return record(spanning, 'stray_quote');
    }
    const loose = inLine(this.splitter, 'loose') as Split;
    const repaired = [inLine(this.backslashed, 'none'), loose, inLine(this.splitter, 'literal')].find(fits);
    return repaired || typeof strict === 'string' ? record(repaired ?? loose, 'stray_quote') : record(strict);
  }

  /** The cells of one line, in which a quote that does not pair up is text. */
  readAlone(line: string): string[] {
    return (this.splitter.split(line, 0, 'literal') as Split).cells;
  }

  /** The line under each other delimiter, if its own is not used in it. Spaces count only between quoted cells. */
  private redelimit(
    line: string,
    inLine: (splitter: Splitter, tolerance: Tolerance) => Split | string,
  ): (Split | string)[] {
    const { delimiter, quote } = this.dialect;
    const unquoted = quote
      ? line
          .split(quote)
          .filter((_, index) => index % 2 === 0)
          .join('')
      : line;
    if ((this.width ?? 0) < 3 || unquoted.includes(delimiter)) return [];
    return this.others.flatMap(([other, splitter]) =>
      other !== ' ' || (quote && line.includes(`${quote} ${quote}`)) ? [inLine(splitter, 'none')] : [],
    );
  }
}

export interface PlacedRecord extends TextRecord {
  start: number;
}

/** The first records of a text. */
export function firstRecords(text: string, reader: RecordReader, limit: number): PlacedRecord[] {
  const records: PlacedRecord[] = [];
  for (let start = 0; start < text.length && records.length < limit; start = records.at(-1)!.next) {
    records.push({ ...reader.read(text, start, true)!, start });
  }
  return records;
}
