import { sum } from '@shared/sum';
import { judge } from './header';
import type { Layout } from './layout';
import { isBlank, type RecordReader } from './records';

const linesJudged = 30;

/**
 * The cells of the lines after a record's first, if nearly all of its lines have as many cells as a row. A stray quote
 * and a later inch mark make such a record, which is well formed and yet swallows the rows between them.
 */
export function rowsWithin(record: string, reader: RecordReader, layout: Layout): string[][] | undefined {
  const { width, skipSpaces } = layout;
  const [first = '', ...later] = record.split(/\r\n|\r|\n/, linesJudged).filter((line) => !isBlank(line));
  if (width === 1 || later.length === 0 || reader.readAlone(first).length !== width) return undefined;
  // A comma with a space after it, as in "carrot, diced", is part of the text, unless the table pads its delimiters.
  const isProse = (cells: string[]) => !skipSpaces && cells.slice(1).every((cell) => cell.startsWith(' '));
  const rows = later.map((line) => reader.readAlone(line)).filter((cells) => cells.length === width && !isProse(cells));
  return rows.length >= 0.75 * later.length ? rows : undefined;
}

/** How sure it is that those are rows of the table, and not lines of one cell, going by what its columns hold. */
export function likenessToRows(rows: string[][], { columns }: Layout): 'sure' | 'likely' | 'unlikely' {
  const votes = rows.map((cells) => judge(cells, columns));
  const [names, values] = [sum(votes, (vote) => vote.names), sum(votes, (vote) => vote.values)];
  if (names * 3 > values) return 'unlikely';
  if (values >= Math.max(2, rows.length)) return 'sure';
  return values > 0 || rows.length > 1 ? 'likely' : 'unlikely';
}
