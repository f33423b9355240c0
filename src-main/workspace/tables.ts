import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { AssayError } from '@shared/errors';
import { importSettings } from '@shared/import';
import type { Profile } from '@shared/profile';
import type { FileToRead } from '../engine/import/read-table';
import type { ProfiledTable } from '../engine/rows/filters';
import type { Database } from '../engine/sql/database';
import { loadSnapshot } from '../engine/sql/snapshot';
import type { Table } from '../engine/sql/table';
import { attachTable, saveTable } from '../engine/sql/table-file';
import type { StoredVersion } from './datasets';
import { Lender, type Loan } from './lender';
import type { Results } from './results';

const mostOpen = 12;

/** Gives each version's rows: from memory, from its columnar copy, or by reading its stored file again. */
export class Tables {
  private readonly open: Lender<Table>;
  private readonly saving = new Map<string, { stop: AbortController; done: Promise<void> }>();

  /** Without `copies`, the folder for columnar copies, tables stay in memory. */
  constructor(
    private readonly database: Database,
    private readonly results: Results,
    private readonly originals: string,
    private readonly copies?: string,
  ) {
    this.open = new Lender(copies ? mostOpen : Infinity);
  }

  originalPath(fileId: string): string {
    return join(this.originals, fileId);
  }

  /** A version's stored file, with every setting that was detected when it was first read. */
  sourceOf({ fileId, fileName }: StoredVersion, { import: report, countVariables }: Profile): FileToRead {
    const settings = importSettings.strip().parse(report);
    // In one column, lines may have been read whole, which no delimiter expresses.
    if (countVariables === 1) delete settings.delimiter;
    return { path: this.originalPath(fileId), fileName, settings };
  }

  async use<T>(version: StoredVersion, work: (table: ProfiledTable, profile: Profile) => Promise<T>): Promise<T> {
    const profile = await this.results.get<Profile>(version.profileId);
    return this.open.use(
      version.id,
      () => this.load(version, profile),
      (table) => work({ ...table, variables: profile.variables }, profile),
    );
  }

  /** Takes over a table that was just read. */
  adopt(versionId: string, table: Table): Promise<void> {
    return this.open.adopt(versionId, this.inMemory(versionId, table));
  }

  async delete(versionId: string): Promise<void> {
    this.saving.get(versionId)?.stop.abort();
    await this.open.evict(versionId);
    if (this.copies) await rm(this.copyPath(versionId), { force: true });
  }

  async close(): Promise<void> {
    await this.open.settle();
    for (const { stop } of this.saving.values()) stop.abort();
    await Promise.all([...this.saving.values()].map(({ done }) => done));
    await this.open.settle();
  }

  private copyPath(versionId: string): string {
    return join(this.copies ?? '', `${versionId}.duckdb`);
  }

  /** The copy is written in the background, and then takes the place of the table in memory. */
  private inMemory(versionId: string, table: Table): Loan<Table> {
    const stop = new AbortController();
    const session = this.database.background(stop.signal);
    if (!this.copies) return { value: table, close: () => session.drop(table.name) };
    const saved = saveTable(session, table.name, this.copyPath(versionId));
    // The copy is derived: without it, the stored file is read again next time.
    const done = saved
      .then(
        () => void this.open.evict(versionId),
        () => {},
      )
      .finally(() => this.saving.delete(versionId));
    this.saving.set(versionId, { stop, done });
    return { value: table, close: () => done.then(() => session.drop(table.name)) };
  }

  private async load(version: StoredVersion, profile: Profile): Promise<Loan<Table>> {
    const columns = profile.variables.map(({ name }) => name);
    const copy = await attachTable(this.database.interactive(), this.copyPath(version.id)).catch(() => undefined);
    if (copy?.rowCount === profile.countRows)
      return { value: { name: copy.name, rowCount: copy.rowCount, columns }, close: copy.close };
    await copy?.close();

    const session = this.database.background();
    const damaged = (cause?: unknown) =>
      new AssayError(
        'workspace_damaged',
        `The stored copy of ${version.fileName} is missing or has changed. Import the file again.`,
        { cause },
      );
    const read = async (): Promise<Table> => {
      if (version.snapshotId)
        return { ...(await loadSnapshot(session, this.originalPath(version.snapshotId))), columns };
      const { readTable } = await import('../engine/import/read-table');
      return (await readTable(session, this.sourceOf(version, profile))).table;
    };
    const table = await read().catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' || /Parquet|No files found/.test(error.message) ? damaged(error) : error;
    });
    if (table.rowCount === profile.countRows && table.columns.length === columns.length)
      return this.inMemory(version.id, { ...table, columns });
    await session.drop(table.name);
    throw damaged();
  }
}
