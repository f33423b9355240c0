import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AssayError } from '@shared/errors';
import { importSettings, type ImportReport } from '@shared/import/import';
import { logged, rethrowUnless } from '@shared/log';
import type { Profile } from '@shared/columns/profile';
import { version as release } from '../../package.json';
import type { FileToRead } from '../engine/import/read-table';
import type { ProfiledTable } from '../engine/rows/filters';
import type { Database } from '../engine/sql/database';
import type { Retained, Session } from '../engine/sql/session';
import { loadSnapshot } from '../engine/sql/snapshot';
import { allCells, type Table } from '../engine/sql/table';
import { saveTable } from '../engine/sql/table-file';
import type { Datasets, StoredVersion } from './datasets';
import { RefCountedCache } from './ref-counted-cache';
import type { Results } from './results';
import { SharedTables } from './shared-tables';
import type { Pinned, Steps } from './steps';

export { release };

const mostOpen = 12;
/** Steps come in runs, and only the last one's table is worth a copy. */
const quietMsBeforeCopy = 30_000;

/** A version's rows, made again from its stored file or by its step. */
export interface Rebuilt {
  session: Session;
  version: StoredVersion;
  table: Table;
  report: ImportReport;
}

/** Readers and cleansers improve, so only the release that imported a file is sure to get the same cells again. */
const mayReadDifferently = ({ snapshotId }: StoredVersion, profile: Profile) =>
  !snapshotId && profile.import.readBy !== release;

/** Gives each version's rows: from memory, from its columnar copy, or by reading its file or running its step again. */
export class Tables {
  /** Brings what is stored of a version in line with its cells, before any is shown, if they may have changed. */
  reconcile?: (rebuilt: Rebuilt) => Promise<void>;

  private readonly open: RefCountedCache<Table>;
  private readonly shared: SharedTables;
  private readonly saving = new Map<string, { stop: AbortController; done: Promise<void> }>();

  /** Without `copies`, the folder for columnar copies, tables stay in memory. */
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly steps: Steps,
    private readonly results: Results,
    private readonly originals: string,
    private readonly copies?: string,
  ) {
    this.open = new RefCountedCache(copies ? mostOpen : Infinity);
    this.shared = new SharedTables(database);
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
        const profile = await this.results.profileOf(this.datasets.version(id));
        return work({ ...table, variables: profile.variables }, profile);
      },
    );
  }

  /** Rebuilds a version now if that may change its profile, so that the profile is not shown beside other cells. */
  async settle(version: StoredVersion): Promise<void> {
    const profile = await this.results.profileOf(version);
    if (!mayReadDifferently(version, profile) || existsSync(this.copyPath(version.id))) return;
    // The profile of a file that cannot be read still stands, and asking for its rows gives the reason.
    await this.use(version, () => Promise.resolve()).catch((error: unknown) => rethrowUnless(error, AssayError));
  }

  /** Keeps a table's cells until the result is closed. */
  hold(table: Table): Retained<Table> {
    return this.shared.hold(table);
  }

  /** Takes over the table of a version that was just made. */
  adopt(version: StoredVersion, table: Table): Promise<void> {
    if (version.step) for (const { id } of this.stepVersionsBeside(version)) this.saving.get(id)?.stop.abort();
    // A reader may have come between the saving of the version and now, and made the table again.
    const open = () => Promise.resolve(this.inMemory(version, table));
    return this.open.use(version.id, open, () => Promise.resolve());
  }

  async delete(versionId: string): Promise<void> {
    this.saving.get(versionId)?.stop.abort();
    await this.open.evict(versionId);
    if (this.copies) await this.shared.remove(this.copyPath(versionId));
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

  private stepVersionsBeside({ id }: StoredVersion): StoredVersion[] {
    return this.datasets.versionsOf(this.datasets.withVersion(id).id).filter((other) => other.step && other.id !== id);
  }

  /** The copy is written in the background, and then takes the place of the table in memory. */
  private inMemory(version: StoredVersion, table: Table): Retained<Table> {
    const held = this.shared.hold(table);
    if (!this.copies) return held;
    const stop = new AbortController();
    const done = this.copy(version, table, stop.signal)
      .catch(logged('Writing a columnar copy'))
      .finally(() => this.saving.delete(version.id));
    this.saving.set(version.id, { stop, done });
    const close = async () => {
      if (version.step) stop.abort();
      await done;
      await held.close();
    };
    return { value: table, close };
  }

  /** Of a dataset's step versions, one has a copy: the last that stayed in use for a while. */
  private async copy(version: StoredVersion, table: Table, signal: AbortSignal): Promise<void> {
    if (version.step) {
      await sleep(quietMsBeforeCopy, undefined, { signal, ref: false });
      if (this.datasets.withVersion(version.id).version.id !== version.id) return;
    }
    await saveTable(this.database.background(signal), allCells(table), this.copyPath(version.id));
    const others = version.step ? this.stepVersionsBeside(version) : [];
    const evicted = Promise.all([version, ...others].map(({ id }) => this.open.evict(id)));
    const removed = evicted.then(() => Promise.all(others.map(({ id }) => this.shared.remove(this.copyPath(id)))));
    // Closing this table waits for this function.
    removed.catch(logged('Removing a columnar copy'));
  }

  private async load(version: StoredVersion): Promise<Retained<Table>> {
    const profile = await this.results.profileOf(version);
    const columns = profile.variables.map(({ name }) => name);
    const path = this.copyPath(version.id);
    const copy = existsSync(path) && (await this.shared.attach(path, columns).catch(logged('Opening a columnar copy')));
    if (copy && copy.value.rowCount === profile.countRows) return copy;
    if (copy) await copy.close();

    await using session = this.database.background().scope();
    const damaged = (cause?: unknown) =>
      new AssayError(
        'workspace_damaged',
        `The stored copy of ${version.fileName} is missing or has changed. Import the file again.`,
        { cause },
      );
    const read = async (): Promise<{ table: Table; report?: ImportReport }> => {
      if (version.snapshotId)
        return { table: { ...(await loadSnapshot(session, this.originalPath(version.snapshotId))), columns } };
      if (version.step) return { table: await this.runAgain(session, version), report: profile.import };
      const source = this.sourceOf(version, profile);
      if ((await stat(source.path)).size !== version.fileBytes) throw damaged();
      const { readTable } = await import('../engine/import/read-table');
      return readTable(session, source);
    };
    const { table, report } = await read().catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' || /Parquet|No files found/.test(error.message) ? damaged(error) : error;
    });
    if (report && mayReadDifferently(version, profile)) await this.reconcile?.({ session, version, table, report });
    const { countRows, variables } = await this.results.profileOf(this.datasets.version(version.id));
    if (table.rowCount !== countRows || table.columns.length !== variables.length) throw damaged();
    return this.inMemory(version, { ...table, columns: variables.map(({ name }) => name) });
  }

  /** Runs a version's step on its parent, with what it ran with at first. The table lasts as long as `session`. */
  private async runAgain(session: Session, { step, madeFrom, createdAt: now }: StoredVersion): Promise<Table> {
    const { spec, rules, profile: pinned } = await this.results.get<Pinned>(step!.pinId!);
    const definition = await this.steps.definitionOf({ id: step!.id, spec });
    const { runStep } = await import('../engine/steps/run');
    return this.use(this.datasets.version(madeFrom!), async (parent, current) => {
      session.defer(this.hold(parent).close);
      // A parent that another release read differently no longer has the cells that were measured then.
      const profile = pinned.import.readBy === current.import.readBy ? pinned : current;
      const table = { ...parent, variables: profile.variables };
      return (await runStep(definition, { session, table, profile, now, rules, datasets: new Map() })).table;
    });
  }
}
