import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import type { Session } from '../sql/session';

/** Records that come in a request are no job that could be cancelled, so the queries on them have a time limit. */
export async function withinTimeLimit<T>(session: Session, work: (session: Session) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const message = `The rule was stopped after ${limits.sampleSeconds} seconds on these rows.`;
  const timer = setTimeout(() => stop.abort(new AssayError('limit_exceeded', message)), limits.sampleSeconds * 1000);
  try {
    return await work(session.until(stop.signal));
  } finally {
    clearTimeout(timer);
  }
}
