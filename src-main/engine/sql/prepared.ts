import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api';
import { LRUCache } from 'lru-cache';

const caches = new WeakMap<DuckDBConnection, LRUCache<string, DuckDBPreparedStatement>>();

/** A connection's prepared form of a query. */
export function preparedOn(connection: DuckDBConnection, query: string): Promise<DuckDBPreparedStatement> {
  const cache =
    caches.get(connection) ??
    new LRUCache({ max: 32, fetchMethod: (text) => connection.prepare(text), dispose: (old) => old.destroySync() });
  caches.set(connection, cache);
  return cache.forceFetch(query);
}

/** A statement that outlives its connection keeps the database, and its lock, open. */
export function disconnect(connection: DuckDBConnection): void {
  caches.get(connection)?.clear();
  connection.closeSync();
}
