import { createRequire } from 'node:module';
import type { Database as Sqlite, SqlJsStatic, SqlValue } from 'sql.js';

export type { Sqlite };

/** "ASSY". To sql.js an empty file is a healthy database, so only this marks one as ours. */
const applicationId = 0x41535359;

let library: Promise<SqlJsStatic> | undefined;

export function select<Row>(database: Sqlite, query: string, ...values: SqlValue[]): Row[] {
  const statement = database.prepare(query, values);
  try {
    const rows: Row[] = [];
    while (statement.step()) rows.push(statement.getAsObject() as Row);
    return rows;
  } finally {
    statement.free();
  }
}

export const pragma = (database: Sqlite, name: string): SqlValue | undefined =>
  database.exec(`PRAGMA ${name}`)[0]?.values[0]?.[0];

/** SQLite reads the end of a page that was cut short as zeros, and its check may pass them. */
const isSound = (database: Sqlite, { length }: Uint8Array) =>
  pragma(database, 'application_id') === applicationId &&
  length % Number(pragma(database, 'page_size')) === 0 &&
  pragma(database, 'quick_check') === 'ok';

/** Opens the bytes of a file, or a new database without them. Throws if they are damaged or not Assay's. */
export async function openSqlite(bytes?: Uint8Array): Promise<Sqlite> {
  // `require` spares Node the search of this large CommonJS file for its exports.
  library ??= (createRequire(import.meta.url)('sql.js') as () => Promise<SqlJsStatic>)();
  const database = new (await library).Database(bytes);
  try {
    if (!bytes) database.run(`PRAGMA application_id = ${applicationId}`);
    else if (!isSound(database, bytes)) throw new Error('The file is damaged.');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
