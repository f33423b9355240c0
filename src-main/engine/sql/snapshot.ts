import { move } from '../move';
import type { Session } from './session';
import { identifier, readablePath, sql, type Sql } from './sql';
import { cellsOf, type Table } from './table';

/** The options for a Parquet file whose columns are all text, marked so that a reader does not take them as declared. */
export const untypedParquet = sql`FORMAT parquet, KV_METADATA {'assay.untyped': 'true'}`;

/** Writes a table that no imported file holds. It must stay readable for good, so it is Parquet. A `named` one is read as an import is. */
export function saveSnapshot(session: Session, table: Table, path: string, named = false): Promise<void> {
  const cells = cellsOf(table).map((text, index) =>
    named ? sql`${text} AS ${identifier(table.columns[index]!)}` : text,
  );
  return session.withFile(async (draft) => {
    await session.run(sql`COPY (SELECT ${cells} FROM ${table.name}) TO ${draft} (${untypedParquet})`);
    await move(draft, path);
  });
}

export const loadSnapshot = (session: Session, path: string): Promise<{ name: Sql; rowCount: number }> =>
  session.store(sql`FROM read_parquet(${readablePath(path)}, hive_partitioning = false)`);
