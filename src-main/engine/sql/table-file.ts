import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { move } from '../move';
import type { Session } from './session';
import { identifier, sql, type Sql } from './sql';

/** Writes a table to a DuckDB file, which appears whole or not at all. Unlike Parquet, it gives any row cheaply. */
export function saveTable(session: Session, table: Sql, path: string): Promise<void> {
  return session.withFile(async (draft) => {
    const file = identifier(randomUUID());
    try {
      await session.run(
        sql`ATTACH ${draft} AS ${file} (TYPE duckdb); CREATE TABLE ${file}.cells AS FROM ${table}; CHECKPOINT ${file}`,
      );
    } finally {
      await session.tidy(sql`DETACH DATABASE IF EXISTS ${file}`);
      await rm(`${draft}.wal`, { force: true });
    }
    await move(draft, path);
  });
}

export async function attachTable(
  session: Session,
  path: string,
): Promise<{ name: Sql; rowCount: number; close: () => Promise<void> }> {
  const file = identifier(randomUUID());
  const close = () => session.tidy(sql`DETACH DATABASE IF EXISTS ${file}`);
  try {
    await session.run(sql`ATTACH ${path} AS ${file} (TYPE duckdb, READ_ONLY)`);
    const { rowCount } = await session.one<{ rowCount: number }>(sql`SELECT count(*) AS rowCount FROM ${file}.cells`);
    return { name: sql`${file}.cells`, rowCount, close };
  } catch (error) {
    await close();
    throw error;
  }
}
