import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { move } from '../move';
import type { Session } from './session';
import { identifier, sql, type Sql } from './sql';

/** Attaches a DuckDB file until the session's scope ends, and gives the name that it goes by. */
async function attach(scope: Session, path: string, options: Sql): Promise<Sql> {
  const file = identifier(randomUUID());
  scope.defer(() => scope.tidy(sql`DETACH DATABASE IF EXISTS ${file}`));
  await scope.run(sql`ATTACH ${path} AS ${file} (${options})`);
  return file;
}

/** Writes a table to a DuckDB file, which appears whole or not at all. Unlike Parquet, it gives any row cheaply. */
export async function saveTable(session: Session, table: Sql, path: string): Promise<void> {
  await using scope = session.scope();
  const draft = scope.file();
  scope.defer(() => rm(`${draft}.wal`, { force: true }));
  {
    await using writing = scope.scope();
    const file = await attach(writing, draft, sql`TYPE duckdb`);
    await writing.run(sql`CREATE TABLE ${file}.cells AS FROM ${table}; CHECKPOINT ${file}`);
  }
  await move(draft, path);
}

export async function attachTable(
  session: Session,
  path: string,
): Promise<{ name: Sql; rowCount: number; close: () => Promise<void> }> {
  const { value, close } = await session.retain(async (scope) => {
    const name = sql`${await attach(scope, path, sql`TYPE duckdb, READ_ONLY`)}.cells`;
    return { name, ...(await scope.one<{ rowCount: number }>(sql`SELECT count(*) AS rowCount FROM ${name}`)) };
  });
  return { ...value, close };
}
