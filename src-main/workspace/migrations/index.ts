import { AssayError } from '@shared/errors';
import { pragma, select, type Sqlite } from '../sqlite';
import { format1 } from './format-1';
import { format2Checks } from './format-2-checks';
import { format2Comparisons } from './format-2-comparisons';
import { format2Fixes } from './format-2-fixes';
import { format2Jobs } from './format-2-jobs';
import { format2Steps } from './format-2-steps';
import type { Migrating, Part } from './part';

/** The parts that lead to each format of the catalog, in order. A released format's parts are never edited. */
export const migrations: Part[][] = [
  [format1],
  [...format2Steps, format2Fixes, ...format2Checks, ...format2Jobs, ...format2Comparisons],
];

/** Brings a catalog to the latest format in one transaction. After a failure it must not be saved. */
export async function migrate(database: Sqlite, results: Migrating['results']): Promise<void> {
  const format = Number(pragma(database, 'user_version'));
  const workspace: Migrating = {
    all: (query, ...values) => select(database, query, ...values),
    run: (statement, ...values) => void database.run(statement, values.length > 0 ? values : undefined),
    results,
  };
  try {
    // With foreign keys on, rebuilding a table would delete the rows that refer to it. They are checked at the end.
    database.run('PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON; BEGIN');
    for (const part of migrations.slice(format).flat()) {
      if (typeof part === 'string') database.run(part);
      else await part(workspace);
    }
    const orphaned = pragma(database, 'foreign_key_check');
    if (orphaned) throw new Error(`A row of ${String(orphaned)} refers to one that is gone.`);
    database.run(`PRAGMA user_version = ${migrations.length}; COMMIT`);
  } catch (cause) {
    database.close();
    const message = `This workspace could not be upgraded from format ${format}. Nothing was changed, and the Assay that saved it still opens it.`;
    throw new AssayError('storage_failed', message, { cause });
  }
}
