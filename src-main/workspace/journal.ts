import type { SqlValue } from 'sql.js';
import { openSqlite, select, type Sqlite } from './sqlite';

export type Statement = [text: string, ...values: SqlValue[]];

/** The statements that have changed the catalog since it was last saved whole, as the save with that number. */
export interface Journal {
  save: number;
  statements: Statement[];
}

export async function bytesOf({ save, statements }: Journal): Promise<Uint8Array> {
  const database = await openSqlite();
  try {
    database.run('CREATE TABLE journal (save INTEGER NOT NULL, statements TEXT NOT NULL) STRICT');
    database.run('INSERT INTO journal VALUES (?, CAST(? AS TEXT))', [save, Buffer.from(JSON.stringify(statements))]);
    return database.export();
  } finally {
    database.close();
  }
}

/** Reads a journal's file, and closes it. */
export function journalIn(database: Sqlite): Journal {
  const { save, statements } = select<{ save: number; statements: string }>(database, 'SELECT * FROM journal')[0]!;
  database.close();
  return { save, statements: JSON.parse(statements) as Statement[] };
}
