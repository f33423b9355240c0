import { limits } from '@shared/limits';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cellsOf, type Table } from '../sql/table';
import { cellTooLarge } from './refusals';

/** For a table whose cells DuckDB loaded without their passing `checkCell`. */
export async function checkStoredCells(session: Session, table: Table, where: string): Promise<void> {
  const [longest = []] = await session.tuples<number[]>(
    sql`SELECT ${cellsOf(table).map((text) => sql`max(strlen(${text}))`)} FROM ${table.name}`,
  );
  if (longest.some((bytes) => bytes > limits.cellBytes)) throw cellTooLarge(where);
}
