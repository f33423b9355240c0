import { join } from 'node:path';
import pLimit from 'p-limit';
import type { SqlValue } from 'sql.js';
import { AssayError } from '@shared/errors';
import { logged } from '@shared/log';
import { bytesOf, journalIn, type Statement } from './journal';
import { migrate, migrations } from './migrations';
import { Results } from './results';
import { openSqlite, pragma, select, type Sqlite } from './sqlite';
import { TwinFile } from './twin-file';

/** The catalog's files, and drafts of them, by name. */
export const isCatalogFile = (name: string): boolean => /^(catalog|journal)(-copy)?\.sqlite/.test(name);

export type Run = (statement: string, ...values: SqlValue[]) => void;
type Files = Record<'catalog' | 'journal', TwinFile>;

/** sql.js can only write a whole file. A catalog larger than this is written now and then, and a journal in between. */
const wholeBytes = 2 ** 19;

function transact<T>(database: Sqlite, change: (run: Run) => T): { result: T; statements: Statement[] } {
  const statements: Statement[] = [];
  // Exporting reopens the database, which resets these settings. Without the second, deleted rows stay in free pages.
  database.run('PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN');
  try {
    const result = change((text, ...values) => {
      database.run(text, values.length > 0 ? values : undefined);
      statements.push([text, ...values]);
    });
    database.run('COMMIT');
    return { result, statements };
  } catch (error) {
    database.run('ROLLBACK');
    if (/FOREIGN KEY constraint/.test(String(error)))
      throw new AssayError('not_found', 'What this was for has been deleted meanwhile.', { cause: error });
    throw error;
  }
}

const replay = (database: Sqlite, statements: Statement[]) =>
  transact(database, (run) => statements.forEach((statement) => run(...statement)));

/** The index of a workspace. A change must be made by statements that give the same result when they are run again. */
export class Catalog {
  private saved: Uint8Array | undefined;
  private journal: Statement[] = [];
  /** The files are not yet two alike with no journal beside them, so no journal may start from them. */
  private unsettled = false;
  private readonly inOrder = pLimit(1);

  private constructor(
    private database: Sqlite,
    private readonly files?: Files,
  ) {}

  /** A catalog that is never saved. */
  static async inMemory(): Promise<Catalog> {
    return new Catalog(await openSqlite()).migrated(new Results());
  }

  /** `holdsData` says that the folder has stored files, and so must have had a catalog. */
  static async open(folder: string, holdsData: boolean, warn: (message: string) => void): Promise<Catalog> {
    const files = { catalog: new TwinFile(folder, 'catalog'), journal: new TwinFile(folder, 'journal') };
    const { database, fault } = await files.catalog.open();
    if (!database && (fault === 'damaged' || holdsData)) {
      throw new AssayError(
        'workspace_damaged',
        `The catalog of the workspace at ${folder} is ${fault === 'absent' ? 'missing' : 'damaged'}, and there is no good copy. ` +
          'Nothing was changed. Restore catalog.sqlite from a backup, or move the folder away to start afresh.',
      );
    }
    const catalog = new Catalog(database ?? (await openSqlite()), files);
    catalog.checkFormat();
    catalog.saved = catalog.database.export();
    if (database && fault) {
      const kept = fault === 'damaged' ? ` The damaged file is kept as ${await files.catalog.setAside()}.` : '';
      warn(
        `The workspace's catalog was ${fault === 'absent' ? 'missing' : fault}, so its last good copy was opened.${kept}`,
      );
      catalog.unsettled = true;
    }
    if (database) await catalog.catchUp(files, warn);
    return catalog.migrated(new Results(join(folder, 'results')));
  }

  all<Row>(query: string, ...values: SqlValue[]): Row[] {
    return select<Row>(this.database, query, ...values);
  }

  /** The one column of a query. */
  column<Value = string>(query: string, ...values: SqlValue[]): Value[] {
    return this.all<object>(query, ...values).map((row) => Object.values(row)[0] as Value);
  }

  /** The one column of a query, parsed as JSON. */
  documents<Document>(query: string, ...values: SqlValue[]): Document[] {
    return this.column(query, ...values).map((json) => JSON.parse(json) as Document);
  }

  /** Makes a change, one at a time, and answers once it is on disk. If it cannot be saved, it never happened. */
  write<T>(change: (run: Run) => T): Promise<T> {
    return this.inOrder(() => this.commit(change));
  }

  /** Like `write`, for deleting what must be gone from the files at once. A journal would leave it there for a while. */
  erase<T>(change: (run: Run) => T): Promise<T> {
    return this.write((run) => {
      this.unsettled = true;
      return change(run);
    });
  }

  async close(): Promise<void> {
    await this.inOrder(() => {});
    this.unsettled ||= this.journal.length > 0;
    // If this fails, the journal is still there for next time.
    if (this.unsettled) await this.write(() => {}).catch(logged('Saving the catalog'));
    this.database.close();
  }

  private get saveNumber(): number {
    return this.column<number>('SELECT number FROM saves')[0]!;
  }

  /** Takes in the journal that a crash left. */
  private async catchUp(files: Files, warn: (message: string) => void): Promise<void> {
    const { database, fault } = await files.journal.open();
    if (!database && fault === 'absent') return;
    this.unsettled = true;
    const journal = database && journalIn(database);
    if (journal?.save === this.saveNumber) this.journal = replay(this.database, journal.statements).statements;
    else if (!journal || journal.save > this.saveNumber)
      warn(
        `The workspace's latest changes could not be read. Their file is kept as ${await files.journal.setAside()}.`,
      );
  }

  private async commit<T>(change: (run: Run) => T): Promise<T> {
    const { result, statements } = transact(this.database, change);
    if (!this.files) return result;
    try {
      await this.save(this.files, [...this.journal, ...statements]);
    } catch (error) {
      const changed = this.database;
      const restored = await openSqlite(this.saved);
      replay((this.database = restored), this.journal);
      changed.close();
      throw error;
    }
    return result;
  }

  private async save(files: Files, statements: Statement[]): Promise<void> {
    const journal =
      !this.unsettled && this.saved!.length > wholeBytes && (await bytesOf({ save: this.saveNumber, statements }));
    if (journal && journal.length < wholeBytes / 2) {
      await files.journal.save(journal);
      this.journal = statements;
      return;
    }
    const hasJournal = this.unsettled || this.journal.length > 0;
    this.database.run('UPDATE saves SET number = number + 1');
    const bytes = this.database.export();
    this.unsettled = !(await files.catalog.save(bytes));
    [this.saved, this.journal] = [bytes, []];
    // A journal from an earlier save is ignored, so one that stays does no harm.
    if (hasJournal && !this.unsettled) await files.journal.remove().catch(logged('Removing the journal'));
  }

  private checkFormat(): void {
    const version = Number(pragma(this.database, 'user_version'));
    if (version <= migrations.length) return;
    this.database.close();
    throw new AssayError(
      'workspace_too_new',
      `This workspace was saved by a newer Assay (format ${version}; this one reads up to ${migrations.length}). Update Assay to open it.`,
    );
  }

  /** The files keep the old format until one rename replaces it, so a failure or a kill leaves them as they were. */
  private async migrated(results: Results): Promise<this> {
    const isOld = Number(pragma(this.database, 'user_version')) < migrations.length;
    if (isOld) await migrate(this.database, results);
    // An older Assay must see the new format in the catalog itself, and not in a journal.
    this.unsettled ||= isOld && this.files !== undefined;
    if (this.unsettled) await this.write(() => {});
    return this;
  }
}
