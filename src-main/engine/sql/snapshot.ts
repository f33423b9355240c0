import { rename } from 'node:fs/promises';
import type { Session } from './session';
import { readablePath, sql, type Sql } from './sql';
import { cellsOf, type Table } from './table';

/** Writes a table that no imported file holds. It must stay readable for good, so it is Parquet. */
export function saveSnapshot(session: Session, table: Table, path: string): Promise<void> {
  return session.withFile(async (draft) => {
    await session.run(sql`COPY (SELECT ${cellsOf(table)} FROM ${table.name}) TO ${draft} (FORMAT parquet)`);
    await rename(draft, path);
  });
}

export const loadSnapshot = (session: Session, path: string): Promise<{ name: Sql; rowCount: number }> =>
  session.store(sql`FROM read_parquet(${readablePath(path)}, hive_partitioning = false)`);
