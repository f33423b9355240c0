import { readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { SqlValue } from 'sql.js';
import { AssayError } from '@shared/errors';
import { writeDurably } from './files';
import { migrations } from './migrations';
import { openSqlite, pragma, select, type Sqlite } from './sqlite';

export const catalogFiles = ['catalog.sqlite', 'catalog-copy.sqlite'] as const;

export type Run = (statement: string, ...values: SqlValue[]) => void;

async function tryOpen(path: string): Promise<Sqlite | 'absent' | 'damaged'> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  return bytes ? openSqlite(bytes).catch(() => 'damaged' as const) : 'absent';
}

/** The index of a workspace. It is saved twice over, so that damage to one file loses nothing. */
export class Catalog {
  private saved: Uint8Array | undefined;
  private writes: Promise<unknown> = Promise.resolve();

  private constructor(
    private database: Sqlite,
    private readonly paths: string[],
  ) {}

  /** A catalog that is never saved. */
  static async inMemory(): Promise<Catalog> {
    return new Catalog(await openSqlite(), []).migrated();
  }

  /** `holdsData` says that the folder has stored files, and so must have had a catalog. */
  static async open(folder: string, holdsData: boolean, warn: (message: string) => void): Promise<Catalog> {
    const paths = catalogFiles.map((name) => join(folder, name)) as [string, string];
    const first = await tryOpen(paths[0]);
    if (typeof first !== 'string') return new Catalog(first, paths).migrated();

    const copy = await tryOpen(paths[1]);
    if (typeof copy === 'string') {
      if (first === 'absent' && copy === 'absent' && !holdsData)
        return new Catalog(await openSqlite(), paths).migrated();
      throw new AssayError(
        'workspace_damaged',
        `The catalog of the workspace at ${folder} is ${first === 'absent' ? 'missing' : 'damaged'}, and there is no good copy. ` +
          `Nothing was changed. Restore ${catalogFiles[0]} from a backup, or move the folder away to start afresh.`,
      );
    }
    if (first === 'damaged') {
      const kept = join(folder, `catalog-damaged-${Date.now()}.sqlite`);
      await rename(paths[0], kept);
      warn(
        `The workspace's catalog was damaged, so its last good copy was opened. The damaged file is kept as ${kept}.`,
      );
    } else {
      warn("The workspace's catalog was missing, so its last good copy was opened.");
    }
    const catalog = await new Catalog(copy, paths).migrated();
    await catalog.write(() => {});
    return catalog;
  }

  all<Row>(query: string, ...values: SqlValue[]): Row[] {
    return select<Row>(this.database, query, ...values);
  }

  /** The one column of a query, parsed as JSON. */
  documents<Document>(query: string, ...values: SqlValue[]): Document[] {
    return this.all<object>(query, ...values).map((row) => JSON.parse(Object.values(row)[0] as string) as Document);
  }

  /** Makes a change, one at a time, and answers once it is on disk. If it cannot be saved, it never happened. */
  write<T>(change: (run: Run) => T): Promise<T> {
    const result = this.writes.then(() => this.commit(change));
    this.writes = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    await this.writes;
    this.database.close();
  }

  private async commit<T>(change: (run: Run) => T): Promise<T> {
    const { database } = this;
    // Exporting reopens the database, which resets this setting.
    database.run('PRAGMA foreign_keys = ON; BEGIN');
    let result: T;
    try {
      result = change((statement, ...values) => database.run(statement, values.length > 0 ? values : undefined));
      database.run('COMMIT');
    } catch (error) {
      database.run('ROLLBACK');
      throw error;
    }
    const [first, copy] = this.paths;
    if (!first || !copy) return result;
    const bytes = database.export();
    try {
      await writeDurably(first, bytes);
    } catch (error) {
      this.database = await openSqlite(this.saved);
      database.close();
      throw error;
    }
    this.saved = bytes;
    // The change is safe in the first file. If the copy cannot be written now, the next save writes it.
    await writeDurably(copy, bytes).catch(() => {});
    return result;
  }

  private async migrated(): Promise<this> {
    const version = Number(pragma(this.database, 'user_version'));
    if (version > migrations.length) {
      this.database.close();
      throw new AssayError(
        'workspace_too_new',
        `This workspace was saved by a newer Assay (format ${version}; this one reads up to ${migrations.length}). Update Assay to open it.`,
      );
    }
    if (this.paths.length > 0) this.saved = this.database.export();
    if (version < migrations.length) {
      await this.write((run) => {
        for (const step of migrations.slice(version)) run(step);
        run(`PRAGMA user_version = ${migrations.length}`);
      });
    }
    return this;
  }
}
