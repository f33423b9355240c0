import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api';
import { LRUCache } from 'lru-cache';

type Cache = LRUCache<string, DuckDBPreparedStatement>;
const caches = new WeakMap<DuckDBConnection, Cache>();

/** A connection's prepared form of a query. */
export function preparedOn(connection: DuckDBConnection, query: string): Promise<DuckDBPreparedStatement> {
  const newCache = (): Cache =>
    new LRUCache({ max: 32, fetchMethod: (text) => connection.prepare(text), dispose: (old) => old.destroySync() });
  return caches.getOrInsertComputed(connection, newCache).forceFetch(query);
}

/** A statement that outlives its connection keeps the database, and its lock, open. */
export function disconnect(connection: DuckDBConnection): void {
  caches.get(connection)?.clear();
  connection.closeSync();
}
