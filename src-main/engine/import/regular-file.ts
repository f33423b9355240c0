import { createWriteStream } from 'node:fs';
import { availableParallelism } from 'node:os';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import type { Progress, Session } from '../sql/session';
import { readablePath, sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';

/** A regular file is UTF-8 with one kind of line end, and quotes that are doubled within quotes. */
export interface Punctuation {
  delimiter: string;
  quote: string;
  newline: string;
}

export const standardPunctuation: Punctuation = { delimiter: ',', quote: '"', newline: '\n' };

/** What DuckDB must be told about the rows of a regular file. */
export interface Extent {
  width: number;
  /** Some rows have fewer cells than `width`. */
  ragged: boolean;
  /** No row has more characters. */
  longestRow: number;
}

/** Rows shorter than this need no word to DuckDB, however many bytes their characters take. */
export const ordinaryRowLength = 300_000;

/** A thread reads a quarter of a buffer at a time. Rows too few to fill a group of DuckDB's are copied a second time. */
const bufferBytes = 4 * Math.min(2 ** 25, Math.floor(2 ** 27 / availableParallelism()));

export function formatRow(cells: string[], { delimiter, quote, newline }: Punctuation): string {
  return Papa.unparse([cells], { delimiter, quoteChar: quote, escapeChar: quote, quotes: true }) + newline;
}

/** Loads a regular file as text. Nothing is left to DuckDB's detection, which drops rows and misreads paths. */
export function loadRegular(
  session: Session,
  path: string,
  { delimiter, quote, newline }: Punctuation,
  extent: Extent,
  start: 'header' | 'padding' | 'data',
  progress: Progress,
): Promise<{ name: Sql; rowCount: number }> {
  const columns = Array.from({ length: extent.width }, (_, index) => sql`${cell(index)}: 'VARCHAR'`);
  const lineBytes = 6 * Math.max(extent.longestRow, ordinaryRowLength);
  return session.store(
    sql`FROM read_csv(${readablePath(path)}, columns = {${columns}}, auto_detect = false, hive_partitioning = false,
      compression = 'none', delim = ${delimiter}, quote = ${quote}, escape = ${quote}, comment = '',
      new_line = ${JSON.stringify(newline).slice(1, -1)}, header = ${start === 'header'}, skip = ${start === 'padding' ? 1 : 0},
      null_padding = ${extent.ragged}, parallel = ${!extent.ragged}, max_line_size = ${lineBytes}, buffer_size = ${Math.max(bufferBytes, 2 * lineBytes)})`,
    progress,
  );
}

export async function writeText(session: Session, path: string, pieces: AsyncIterable<string>): Promise<void> {
  await pipeline(pieces, createWriteStream(path, { mode: 0o600, highWaterMark: 2 ** 21 }), { signal: session.signal });
}

/** Writes rows to a regular file and loads it. `extent` is asked for once they are all written. */
export async function loadRewritten(
  session: Session,
  rows: AsyncIterable<string>,
  punctuation: Punctuation,
  extent: () => Extent,
  progress: Progress,
): Promise<{ name: Sql; rowCount: number }> {
  async function* padded() {
    // Without a line before it, a first cell that starts with U+FEFF would lose it as a byte-order mark.
    yield `-${punctuation.newline}`;
    yield* rows;
  }
  await using scope = session.scope();
  const path = scope.file();
  await writeText(session, path, padded());
  return await loadRegular(session, path, punctuation, extent(), 'padding', progress);
}
