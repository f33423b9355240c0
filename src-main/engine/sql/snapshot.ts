import { move } from '../move';
import type { Session } from './session';
import { identifier, readablePath, sql, type Sql } from './sql';
import { cellsOf, type Table } from './table';

/** Assay writes every column as text. Under this key, its Parquet files list the columns that are meant as text. */
export const textColumnsKey = 'assay.text_columns';

export const parquetOfText = (textColumns: number[] = []): Sql =>
  sql`FORMAT parquet, KV_METADATA {${textColumnsKey}: ${textColumns.join()}}`;

/** Writes a table that no imported file holds. It must stay readable for good, so it is Parquet. A `named` one is read as an import is. */
export async function saveSnapshot(session: Session, table: Table, path: string, named = false): Promise<void> {
  const cells = cellsOf(table).map((text, index) =>
    named ? sql`${text} AS ${identifier(table.columns[index]!)}` : text,
  );
  await using scope = session.scope();
  const draft = scope.file();
  await session.run(sql`COPY (SELECT ${cells} FROM ${table.name}) TO ${draft} (${parquetOfText()})`);
  await move(draft, path);
}

export const loadSnapshot = (session: Session, path: string): Promise<{ name: Sql; rowCount: number }> =>
  session.store(sql`FROM read_parquet(${readablePath(path)}, hive_partitioning = false)`);
