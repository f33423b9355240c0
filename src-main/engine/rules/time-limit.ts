import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import type { Session } from '../sql/session';

/** Records that come in a request are no job that could be cancelled, so the queries on them have a time limit. */
export function withinTimeLimit<T>(session: Session, work: (session: Session) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const message = `The rule was stopped after ${limits.sampleSeconds} seconds on these rows.`;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      const error = new AssayError('limit_exceeded', message);
      stop.abort(error);
      // The caller does not wait for DuckDB to finish its batch.
      reject(error);
    }, limits.sampleSeconds * 1000);
    work(session.until(stop.signal))
      .finally(() => clearTimeout(timer))
      .then(resolve, reject);
  });
}

/** A slow regular expression takes a second or two on this much text. */
const batchCharacters = 2 ** 18;

/** DuckDB can be stopped only between batches of rows. This gives the start and end of batches that hold little text. */
export function batchesOf(rows: (string | null)[][], mostRows = Infinity): [start: number, end: number][] {
  const batches: [number, number][] = [];
  let [start, characters] = [0, 0];
  for (const [index, row] of rows.entries()) {
    for (const text of row) characters += text?.length ?? 0;
    const end = index + 1;
    if (characters < batchCharacters && end - start < mostRows && end < rows.length) continue;
    batches.push([start, end]);
    [start, characters] = [end, 0];
  }
  return batches;
}
