import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { AssayError } from '@shared/errors';
import { importSettings, type ImportReport } from '@shared/import/import';
import type { Profile } from '@shared/columns/profile';
import { version as release } from '../../package.json';
import type { FileToRead } from '../engine/import/read-table';
import type { ProfiledTable } from '../engine/rows/filters';
import type { Database } from '../engine/sql/database';
import type { Retained, Session } from '../engine/sql/session';
import { loadSnapshot } from '../engine/sql/snapshot';
import type { Table } from '../engine/sql/table';
import { attachTable, saveTable } from '../engine/sql/table-file';
import type { Datasets, StoredVersion } from './datasets';
import { RefCountedCache } from './ref-counted-cache';
import type { Results } from './results';

export { release };

const mostOpen = 12;

/** A version's stored file, read again. */
export interface Rebuilt {
  session: Session;
  version: StoredVersion;
  table: Table;
  report: ImportReport;
}

/** Readers improve, so only the release that imported a file is sure to get the same cells from it again. */
const mayReadDifferently = ({ snapshotId }: StoredVersion, profile: Profile) =>
  !snapshotId && profile.import.readBy !== release;

/** Gives each version's rows: from memory, from its columnar copy, or by reading its stored file again. */
export class Tables {
  /** Brings what is stored of a version in line with its cells, before any is shown, if they may have changed. */
  reconcile?: (rebuilt: Rebuilt) => Promise<void>;

  private readonly open: RefCountedCache<Table>;
  private readonly saving = new Map<string, { stop: AbortController; done: Promise<void> }>();

  /** Without `copies`, the folder for columnar copies, tables stay in memory. */
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly results: Results,
    private readonly originals: string,
    private readonly copies?: string,
  ) {
    this.open = new RefCountedCache(copies ? mostOpen : Infinity);
  }

  originalPath(fileId: string): string {
    return join(this.originals, fileId);
  }

  /** A version's stored file, with every setting that was detected when it was first read. */
  sourceOf(
    { fileId, fileName, settings: chosen }: StoredVersion,
    { import: report, countVariables }: Profile,
  ): FileToRead {
    const settings = importSettings.strip().parse(report);
    // In one column, lines may have been read whole, which no delimiter expresses.
    if (countVariables === 1) delete settings.delimiter;
    // Giving the usual quote vouches for cells of several lines, which only the user can do.
    if (chosen.quote === undefined && settings.quote === '"') delete settings.quote;
    return { path: this.originalPath(fileId), fileName, settings };
  }

  use<T>({ id }: StoredVersion, work: (table: ProfiledTable, profile: Profile) => Promise<T>): Promise<T> {
    return this.open.use(
      id,
      () => this.load(this.datasets.version(id)),
      async (table) => {
        // Loading the table may have replaced the profile.
        const profile = await this.results.get<Profile>(this.datasets.version(id).profileId);
        return work({ ...table, variables: profile.variables }, profile);
      },
    );
  }

  /** Rebuilds a version now if that may change its profile, so that the profile is not shown beside other cells. */
  async settle(version: StoredVersion): Promise<void> {
    const profile = await this.results.get<Profile>(version.profileId);
    if (!mayReadDifferently(version, profile) || existsSync(this.copyPath(version.id))) return;
    await this.use(version, () => Promise.resolve()).catch((error: unknown) => {
      // The profile of a file that cannot be read still stands, and asking for its rows gives the reason.
      if (!(error instanceof AssayError)) throw error;
    });
  }

  /** Takes over a table that was just read. */
  async adopt(versionId: string, table: Table): Promise<void> {
    await this.open.adopt(versionId, await this.inMemory(versionId, table));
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
  private async inMemory(versionId: string, table: Table): Promise<Retained<Table>> {
    const stop = new AbortController();
    const session = this.database.background(stop.signal);
    const { close } = await session.retain((scope) => scope.adopt(table.name));
    if (!this.copies) return { value: table, close };
    const saved = saveTable(session, table.name, this.copyPath(versionId));
    // The copy is derived: without it, the stored file is read again next time.
    const done = saved
      .then(
        () => void this.open.evict(versionId),
        () => {},
      )
      .finally(() => this.saving.delete(versionId));
    this.saving.set(versionId, { stop, done });
    return { value: table, close: () => done.then(close) };
  }

  private async load(version: StoredVersion): Promise<Retained<Table>> {
    const profile = await this.results.get<Profile>(version.profileId);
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
    const read = async (): Promise<{ table: Table; report?: ImportReport }> => {
      if (version.snapshotId)
        return { table: { ...(await loadSnapshot(session, this.originalPath(version.snapshotId))), columns } };
      const source = this.sourceOf(version, profile);
      if ((await stat(source.path)).size !== version.fileBytes) throw damaged();
      const { readTable } = await import('../engine/import/read-table');
      return readTable(session, source);
    };
    const { table, report } = await read().catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' || /Parquet|No files found/.test(error.message) ? damaged(error) : error;
    });
    try {
      if (report && mayReadDifferently(version, profile)) await this.reconcile?.({ session, version, table, report });
      const { countRows, variables } = await this.results.get<Profile>(this.datasets.version(version.id).profileId);
      if (table.rowCount !== countRows || table.columns.length !== variables.length) throw damaged();
      return await this.inMemory(version.id, { ...table, columns: variables.map(({ name }) => name) });
    } catch (error) {
      await session.drop(table.name);
      throw error;
    }
  }
}
