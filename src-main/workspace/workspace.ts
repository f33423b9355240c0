import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AssayError, logUnexpected } from '@shared/errors';
import { flushLog, logged, logTo } from '@shared/log';
import { traceOf } from '@shared/trace';
import { ownPrefix, removeLeftovers } from '../engine/leftovers';
import { Database } from '../engine/sql/database';
import { Accounts } from './accounts';
import { Analyses } from './analyses';
import { Attachments } from './attachments';
import { Catalog, isCatalogFile } from './catalog';
import { Checks } from './checks';
import { ComparisonKeys } from './comparison-keys';
import { Datasets } from './datasets';
import { Datastores } from './datastores';
import { Derived } from './derived';
import { Dismissals } from './dismissals';
import { JobHistory } from './job-history';
import { LogFile } from './log-file';
import { Notifications } from './notifications';
import { Operations } from './operations';
import { Pipelines } from './pipelines';
import { Results } from './results';
import { Rules } from './rules';
import { Schedules } from './schedules';
import { Steps } from './steps';
import { Tables } from './tables';
import { Transactions } from './transactions';
import { Uploads } from './uploads';

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>;

const idInName = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;

/** Removes what a crash left behind: files that were being written, and those that no record came to name. */
async function sweep(folder: string, storeFolders: string[], usedIds: string[]): Promise<void> {
  const used = new Set(usedIds);
  const isDraft = (name: string) => /\.sqlite\.\d+$/.test(name);
  const remove = async (from: string, test: (name: string) => boolean) => {
    for (const name of (await readdir(from)).filter(test)) await rm(join(from, name), { force: true });
  };
  await remove(folder, (name) => isDraft(name) && isCatalogFile(name));
  for (const store of storeFolders) {
    await remove(store, (name) => idInName.test(name) && (isDraft(name) || !used.has(name.slice(0, 36))));
  }
}

function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (cause) {
    // Node hides the reason behind ENOENT when it makes several folders.
    const message = `The folder ${path} could not be made. Either the disk is full, or Assay is not allowed to write there.`;
    throw new AssayError('storage_failed', message, { cause });
  }
}

/** Opens the workspace in a folder, making it if need be. Without a folder, it is temporary and goes when closed. */
export async function openWorkspace(given?: string) {
  const durable = given !== undefined;
  // Nothing is awaited before DuckDB is asked to start, so that it starts while the caller loads more code.
  if (durable) makeFolder(given);
  const folder = realpathSync.native(given ?? mkdtempSync(join(tmpdir(), ownPrefix)));
  const data = join(folder, 'data');
  const stores = {
    originals: join(data, 'originals'),
    copies: join(data, 'tables'),
    analyses: join(data, 'analyses'),
    merged: join(data, 'merged'),
    uploads: join(data, 'uploads'),
    results: join(folder, 'results'),
  };
  for (const store of Object.values(stores)) makeFolder(store);

  const log = new LogFile(folder);
  // A temporary workspace would take its log with it, so its errors go wherever its host sends them.
  const stopLogging = durable ? logTo((error, activity) => log.write(activity, traceOf(error))) : undefined;
  const closeLog = () => flushLog().then(stopLogging);

  const warnings: string[] = [];
  const opening = Database.open(data, durable ? join(folder, 'lock.duckdb') : undefined);
  const clearing = durable ? undefined : removeLeftovers(tmpdir());
  const openCatalog = async () => {
    if (!durable) return Catalog.inMemory();
    // The lock comes first.
    await opening;
    return Catalog.open(folder, (await readdir(stores.originals)).length > 0, (warning) => warnings.push(warning));
  };
  const [database, catalog] = await Promise.all([opening, openCatalog()]).catch(async (error: unknown) => {
    logUnexpected(error, 'Opening the workspace');
    await Promise.allSettled([opening.then((opened) => opened.close()), closeLog()]);
    throw error;
  });

  const checks = new Checks(catalog);
  const pipelines = new Pipelines(catalog);
  const results = new Results(durable ? stores.results : undefined);
  const steps = new Steps(catalog, results);
  const datasets = new Datasets(catalog, steps);
  const tables = new Tables(database, datasets, steps, results, stores.originals, durable ? stores.copies : undefined);
  const attachments = new Attachments(stores.merged);
  const analyses = new Analyses(catalog, database, results, attachments, durable ? stores.analyses : undefined);
  const transactions = new Transactions(catalog);
  const derived = new Derived(catalog, results);
  const operations = new Operations(catalog, results);
  // A restored catalog may be a save behind, and what it does not name may be all that is left of that save.
  if (durable && warnings.length === 0)
    await sweep(folder, Object.values(stores), [
      ...datasets.fileIds(),
      ...analyses.fileIds(),
      ...derived.fileIds(),
      ...operations.fileIds(),
    ]);
  return {
    folder,
    /** False for a temporary workspace, where nothing needs to reach the disk. */
    durable,
    warnings,
    log,
    database,
    datasets,
    steps,
    results,
    tables,
    analyses,
    derived,
    attachments,
    uploads: new Uploads(catalog, stores.uploads),
    transactions,
    datastores: new Datastores(catalog),
    operations,
    schedules: new Schedules(catalog),
    accounts: new Accounts(catalog),
    pipelines,
    dismissals: new Dismissals(catalog),
    comparisonKeys: new ComparisonKeys(catalog),
    rules: new Rules(catalog, checks, pipelines, steps),
    checks,
    notifications: new Notifications(catalog),
    jobHistory: new JobHistory(catalog),
    async close() {
      await tables.close();
      await analyses.close();
      await transactions.save().catch(logged('Saving the counts of transactions'));
      await catalog.close();
      await database.close();
      await closeLog();
      if (!durable) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
      await clearing;
    },
  };
}
