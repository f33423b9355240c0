import { withWorkers } from '../workers/pool';
import { withDump } from './dump';
import type { Store } from './store';

export const withSqliteStore = <T>(
  path: string,
  signal: AbortSignal | undefined,
  use: (store: Store) => Promise<T>,
): Promise<T> =>
  withWorkers(
    signal,
    (run) =>
      use({
        list: () => run('listSqlite', path),
        fetch({ name }, reading, work) {
          // SQLite would compare times as text, so a threshold, and the limit that follows it, are left to the caller.
          const limit = reading.threshold ? null : reading.limit;
          return withDump(name, reading, (target) => run('dumpSqlite', path, name, limit, target), work);
        },
      }),
    1,
  );
