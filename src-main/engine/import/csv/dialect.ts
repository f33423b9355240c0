import Papa from 'papaparse';
import type { ImportSettings } from '@shared/import/import';
import { escapeRegex } from '../../sql/sql';
import { commonest, kindOf, mostly } from './cell-kind';
import { isSentence } from './prose';
import { firstRecords, RecordReader, type Dialect } from './records';

const sampleRows = 100;
/** In a longer file, a quote character that only one line uses is taken for a stray one. */
const fewLines = 10;
const sampleLength = 2 ** 21;
/** Of equals, the first wins: a tab or a semicolon is less likely than a comma to be in every line by chance. */
const marks = ['\t', ';', '|', ','];

function parse(text: string, delimiter: string, quote: string): string[][] {
  // Papa Parse always has a quote character, so "none" is one that text does not hold.
  const quoteChar = quote || '\uffff';
  const { data } = Papa.parse<string[]>(text, {
    delimiter,
    quoteChar,
    escapeChar: quoteChar,
    newline: '\n',
    preview: sampleRows,
    skipEmptyLines: true,
  });
  return data;
}

const shareOf = <Item>(items: Item[], test: (item: Item) => boolean) => items.filter(test).length / (items.length || 1);

function countQuoted(text: string, delimiter: string, quote: string): number {
  const edge = escapeRegex(delimiter);
  return text.match(new RegExp(`(?<=^|${edge}) ?${quote}[^${quote}]{0,2000}${quote}(?=${edge}|$)`, 'gm'))?.length ?? 0;
}

/** How much the text looks like a table under a delimiter: rows of one width, with no other delimiter left in cells. */
function fitness(rows: string[][]): number {
  const { item: width } = commonest(rows.map((row) => row.length).filter((length) => length > 1));
  const split = shareOf(rows, (row) => row.length > 1);
  // A title or two may stand above a short table.
  if (width === undefined || (split < 0.5 && rows.at(-1)?.length !== width) || split < 0.25) return 0;
  const even = shareOf(rows, (row) => row.length === width);
  const cells = rows.slice(0, 20).flatMap((row) => row.slice(0, 50));
  const clean = shareOf(cells, (cell) => !/[\t;|,"]/.test(cell) || kindOf(cell) !== 'text');
  return (even + split / 2) * (1 + clean);
}

/** Text with spaces in it is usually one column of text, so the space needs more evidence than other delimiters. */
function splitsAtSpaces(text: string): { fitness: number; skipSpaces: boolean } {
  const tries = [text, text.replace(/ +/g, ' ').replace(/^ | $/gm, '')].map((variant, index) => {
    const rows = parse(variant, ' ', '"');
    const width = rows[0]?.length ?? 0;
    const even = shareOf(rows, (row) => row.length === width);
    const quoted = countQuoted(variant, ' ', '"') + countQuoted(variant, ' ', '`') >= rows.length / 2;
    const typed = shareOf(rows, (row) => row.some((cell) => !['text', 'blank'].includes(kindOf(cell)))) >= 0.5;
    const isSupported = width > 1 && (quoted || (even >= 0.9 && (typed || width > 2)));
    return { fitness: isSupported ? Math.max(fitness(rows), quoted ? 2.3 : 0) * 0.9 : 0, skipSpaces: index === 1 };
  });
  return tries[1]!.fitness > tries[0]!.fitness || /^ +\S/m.test(text) ? tries[1]! : tries[0]!;
}

/** The fitness of what lies between lines of prose, which may outnumber a short table's rows, if it is nearly even. */
function fitnessAmongProse(text: string, delimiter: string): number {
  const isProse = (line: string) => isSentence(line) && !/[\t;|"]|,\S/.test(line);
  const lines = text.split('\n', sampleRows);
  if (!lines.some(isProse)) return 0;
  const isRow = (line: string) => line.includes(delimiter) && !isProse(line);
  const rows = parse(lines.slice(lines.findIndex(isRow), lines.findLastIndex(isRow) + 1).join('\n'), delimiter, '"');
  return rows.length > 2 && commonest(rows.map((row) => row.length)).share > 0.75 ? fitness(rows) : 0;
}

/** `undefined` for a file of one column. */
function detectDelimiter(text: string, quotes: string[]): Partial<Dialect> | undefined {
  const [first = '', ...rest] = text.split('\n', sampleRows).filter((line) => line.trim());
  const aboveValues = rest[rest.findIndex((line) => kindOf(line) !== 'text') - 1] ?? '';
  // One column of numbers or dates may be full of commas and spaces, but its name is not, whatever title it is under.
  if (
    !/[\t;|,]/.test(first) &&
    !/[\t;|,]\S/.test(aboveValues) &&
    rest.length > 0 &&
    shareOf(rest, (line) => kindOf(line) !== 'text' && !/[\t;|]/.test(line)) >= 0.9 &&
    !(
      / /.test(first.trim()) &&
      rest.every((line) => /^\d+( \d{3})+$/.test(line) && line.split(' ').length === first.split(' ').length)
    )
  )
    return undefined;
  const candidates = marks
    .filter((mark) => text.includes(mark))
    .map((delimiter) => {
      const unpadded = text.replaceAll(`${delimiter} "`, `${delimiter}"`);
      // If the quotes do not pair up, the text is also scored with no quoting, since a stray quote would swallow rows.
      const scores = [
        ...quotes.map((quote) => fitness(parse(unpadded, delimiter, quote))),
        (unpadded.split('"').length % 2 === 0 ? 0.9 : 0) * fitness(parse(text, delimiter, '')),
        fitnessAmongProse(text, delimiter),
      ];
      return { dialect: { delimiter }, fitness: Math.max(...scores) };
    });
  const spaces = splitsAtSpaces(text);
  const all = [...candidates, { dialect: { delimiter: ' ', skipSpaces: spaces.skipSpaces }, fitness: spaces.fitness }];
  const [best] = all.sort((a, b) => b.fitness - a.fitness);
  return best && best.fitness > 0 ? best.dialect : undefined;
}

/** Taking the wrong character as a quote would strip it from cells, so any but `"` needs evidence. */
function detectQuote(text: string, delimiter: string): string {
  const evenness = (quote: string) => commonest(parse(text, delimiter, quote).map((row) => row.length)).share;
  const lines = text.split('\n').filter(Boolean).length;
  const doubles = countQuoted(text, delimiter, '"');
  const rival = ['`', "'"].find((quote) => {
    const quoted = countQuoted(text, delimiter, quote);
    return (
      quoted > doubles &&
      ((evenness(quote) > evenness('"') && (quoted > 1 || lines <= fewLines)) ||
        quoted >= Math.max(quote === '`' ? 1 : 2, 0.9 * (lines - 1)))
    );
  });
  return rival ?? '"';
}

function detectEscape(text: string, dialect: Dialect): Dialect['escape'] {
  if (!text.includes(`\\${dialect.quote}`) && !text.includes(`\\${dialect.delimiter}`)) return 'doubled';
  const soundRows = (escape: Dialect['escape']) => {
    const records = firstRecords(text, new RecordReader({ ...dialect, escape }), 10 * sampleRows);
    const { item: width } = commonest(records.map(({ cells }) => cells.length));
    return records.flatMap(({ cells, repair }) => (!repair && cells.length === width ? [cells.join('\0')] : []));
  };
  const [backslashed, doubled] = [soundRows('backslash'), soundRows('doubled')];
  const gain = backslashed.length - doubled.length;
  // One line is not reason enough to take backslashes out of the others.
  const kept = new Set(backslashed);
  return gain > 1 || (gain === 1 && doubled.every((row) => kept.has(row))) ? 'backslash' : 'doubled';
}

function isPadded(text: string, delimiter: string, quote: string): boolean {
  // A space inside quotes is not padding.
  const unpadded = quote ? text.replaceAll(`${delimiter}${quote} `, `${delimiter}${quote}.`) : text;
  const reader = new RecordReader({ delimiter, quote, escape: 'doubled', skipSpaces: false });
  const later = firstRecords(unpadded, reader, sampleRows)
    .map(({ cells }) => cells.slice(1, 50).filter(Boolean))
    .filter((cells) => cells.length > 0);
  return (
    delimiter !== ' ' &&
    later.length > 0 &&
    mostly(later, (cells) => shareOf(cells, (cell) => cell.startsWith(' ')) >= 0.75)
  );
}

export interface DetectedDialect extends Dialect {
  /** No delimiter was found, so a line is one cell whatever it holds. */
  wholeLines: boolean;
}

/** Fills in the settings that are not given, from the first lines of a file. */
export function detectDialect(head: string, given: ImportSettings): DetectedDialect {
  const text = head.slice(0, sampleLength).replace(/\r\n?/g, '\n');
  const quotes =
    given.quote === undefined
      ? ['"', '`', "'"].filter((quote) => quote === '"' || text.includes(quote))
      : [given.quote];
  const found = given.delimiter ? { delimiter: given.delimiter } : detectDelimiter(text, quotes);
  const delimiter = found?.delimiter ?? ',';
  const quote = given.quote ?? detectQuote(text, delimiter);
  const skipSpaces = given.skipSpaces ?? found?.skipSpaces ?? (found !== undefined && isPadded(text, delimiter, quote));
  const escape = given.escape ?? detectEscape(text, { delimiter, quote, skipSpaces, escape: 'doubled' });
  return { delimiter, quote, skipSpaces, escape, wholeLines: found === undefined };
}
