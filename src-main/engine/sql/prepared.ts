import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api';

const mostKept = 32;
const kept = new WeakMap<DuckDBConnection, Map<string, DuckDBPreparedStatement>>();

/** A connection's prepared form of a query. The least recently used give way. */
export async function preparedOn(connection: DuckDBConnection, query: string): Promise<DuckDBPreparedStatement> {
  const statements = kept.get(connection) ?? new Map<string, DuckDBPreparedStatement>();
  kept.set(connection, statements);
  const statement = statements.get(query) ?? (await connection.prepare(query));
  statements.delete(query);
  statements.set(query, statement);
  for (const [oldest, dropped] of [...statements].slice(0, -mostKept)) {
    statements.delete(oldest);
    dropped.destroySync();
  }
  return statement;
}

/** A statement that outlives its connection keeps the database, and its lock, open. */
export function disconnect(connection: DuckDBConnection): void {
  for (const statement of kept.get(connection)?.values() ?? []) statement.destroySync();
  connection.closeSync();
}
