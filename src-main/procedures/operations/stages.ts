import { datasetsNamedBy } from '@shared/checks/check';
import { AssayError, toFailure } from '@shared/errors';
import { countUnreadLines } from '@shared/import/import';
import type { OperationSettings, TableResult } from '@shared/operations/operation';
import type { Profile } from '@shared/columns/profile';
import { allowsNoRows, noChecks, toneOf, unreadSource } from '@shared/checks/verdict';
import { counted } from '@shared/wording';
import { listed } from '../../engine/rules/built-in';
import type { Listed, Store } from '../../engine/stores/store';
import type { Work } from '../../jobs/queue';
import type { StoredDataset } from '../../workspace/datasets';
import { runAnalysis } from '../checks/analysis';
import type { Context } from '../context';
import { neighboursOf, synchronise } from '../inference/handlers';
import { withStore } from '../datastores/open-store';
import type { OperationRun } from './run';
import { refresh, resultOfDataset } from '../datastores/refresh';

const waiting = ({ name, kind }: Listed, dataset: StoredDataset | undefined): TableResult => ({
  table: name,
  kind,
  status: 'waiting',
  message: null,
  datasetId: dataset?.id ?? null,
  versionId: null,
  unchanged: false,
  partitions: 0,
  records: 0,
  fields: 0,
  portion: null,
  checksSynchronised: 0,
  checkChanges: [],
  analysisId: null,
  verdict: null,
  checksFailed: 0,
  endedAt: null,
});

/**
 * A table may be named by its dataset too. One that is not there is kept, so that it fails by name, as is any that has
 * left the source while it has checks to run, or while checks look values up in it.
 */
function choose(
  { checks, datasets, datastores }: Context,
  present: Listed[],
  { datastoreId, tables, tags }: OperationSettings,
): TableResult[] {
  const byName = new Map(present.map((table) => [table.name, table]));
  const known = new Map(datasets.of(datastoreId).map((dataset) => [dataset.tableName ?? dataset.name, dataset]));
  const tablesWhere = (test: (dataset: StoredDataset, table: string) => boolean) =>
    [...known].flatMap(([table, dataset]) => (test(dataset, table) ? table : []));
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const lookedUp = new Set(
    datasets
      .list()
      .flatMap(({ id }) => checks.activeFor(id).flatMap(({ spec }) => datasetsNamedBy(spec)))
      .map((name) => name.toLowerCase()),
  );
  const isNeeded = ({ id, name }: StoredDataset) => checks.activeFor(id).length > 0 || lookedUp.has(name.toLowerCase());
  const names =
    tables.length + tags.length === 0
      ? [...byName.keys(), ...tablesWhere(isNeeded)]
      : [
          ...tables.map((name) => (byName.has(name) ? name : (tablesWhere((each) => each.name === name)[0] ?? name))),
          ...tablesWhere((dataset) => dataset.tags.some((tag) => wanted.has(tag.toLowerCase()))),
        ];
  const isFolder = datastoreId === null || datastores.get(datastoreId).connection.kind === 'folder';
  const kind = isFolder ? 'file' : 'table';
  return [...new Set(names)].map((name) => waiting(byName.get(name) ?? { name, kind }, known.get(name)));
}

/** Without a store, the tables are the imported datasets. */
async function readAll(context: Context, run: OperationRun, store?: Store): Promise<void> {
  const { operation } = run;
  const { settings, datastoreName } = operation;
  const present =
    (await store?.list()) ?? context.datasets.of(null).map(({ name }): Listed => ({ name, kind: 'file' }));
  if (operation.results.length === 0) {
    operation.results = choose(context, present, settings);
    const lack = settings.tags.length > 0 ? `dataset with the tag ${listed(settings.tags, 'or', 10)}` : 'table';
    if (operation.results.length === 0) throw new AssayError('not_found', `${datastoreName} has no ${lack}.`);
    run.log('info', `Started on ${counted(operation.results.length, 'table')}.`);
  }
  await run.save();
  await run.each('waiting', async (result, work) => {
    const { table: name, datasetId } = result;
    const table = present.find((each) => each.name === name);
    const imported = store ? undefined : context.datasets.named(name);
    const fail = (error: unknown) => unread(context, run, result, error);
    if (table && store)
      return refresh(context, work, store, table, settings).then(
        (read) => noteReading(context, datasetId, false).then(() => read),
        fail,
      );
    if (table && imported) return { ...resultOfDataset(imported), partitions: 1, unchanged: true };
    const absence =
      store && datasetId
        ? `It is no longer in ${datastoreName}. If it is gone for good, archive its checks or delete its dataset.`
        : `${datastoreName} has no table named ${name}.`;
    return fail(new AssayError('not_found', absence));
  });
}

async function noteReading(context: Context, datasetId: string | null, hasFailed: boolean): Promise<void> {
  if (datasetId && (await context.datasets.setUnreadSource(datasetId, hasFailed)))
    context.announce({ type: 'dataset', datasetId });
}

/** Fails a table that its datastore did not give. Its dataset must not go on showing an earlier delivery's pass. */
async function unread(
  context: Context,
  { operation, signal }: OperationRun,
  { datasetId }: TableResult,
  error: unknown,
): Promise<Partial<TableResult>> {
  signal.throwIfAborted();
  await noteReading(context, datasetId, true);
  const verdict = operation.settings.type === 'scan' ? unreadSource : null;
  return { status: 'failure', message: toFailure(error).message, verdict };
}

/** If the datastore cannot be opened, each of its checked tables fails with it. */
async function readStore(context: Context, run: OperationRun, datastoreId: number): Promise<void> {
  const { operation, signal } = run;
  try {
    await withStore(context, context.datastores.get(datastoreId), signal, (store) => readAll(context, run, store));
  } catch (error) {
    if (operation.results.length > 0 || signal.aborted) throw error;
    operation.results = choose(context, [], operation.settings);
    await run.each('waiting', (result) => unread(context, run, result, error));
    throw error;
  }
}

async function scan(context: Context, work: Work, datasetId: string): Promise<Partial<TableResult>> {
  if (context.checks.activeFor(datasetId).length === 0)
    return { status: 'warning', verdict: noChecks, message: 'It has no active check to run.' };
  const { id, countRows, countChecks, checks, verdict } = await runAnalysis(context, work, datasetId, {});
  const isEmptied = countRows === 0 && !checks.some(allowsNoRows);
  return {
    status: isEmptied || countChecks.error > 0 ? 'failure' : verdict.status === 'not_checked' ? 'warning' : 'success',
    ...(toneOf(verdict) !== 'good' && { message: verdict.reason }),
    analysisId: id,
    verdict,
    checksFailed: countChecks.failed,
  };
}

/** Why the version in use is not all that its source should hold, if it is not. */
async function lackOf({ datasets, results }: Context, datasetId: string): Promise<string | undefined> {
  const { countRows, profileId } = datasets.get(datasetId).version;
  const count = countUnreadLines((await results.get<Profile>(profileId)).import);
  if (count > 0) return `${counted(count, 'line')} could not be read.`;
  const isEmptied = countRows === 0 && datasets.versionsOf(datasetId).some((version) => version.countRows > 0);
  return isEmptied ? 'It no longer has any rows.' : undefined;
}

/** Every table is read before any is checked, since checks look from one to another. */
export async function carryOut(context: Context, run: OperationRun): Promise<void> {
  const { datastoreId, type, level, asDraft } = run.operation.settings;
  run.signal.throwIfAborted();
  await (datastoreId === null ? readAll(context, run) : readStore(context, run, datastoreId));
  if (type === 'scan') return run.each('read', ({ datasetId }, work) => scan(context, work, datasetId!));

  // Of two datasets that fit a reference equally well, the first is taken. A partial one would lack keys.
  const whole = context.datasets.list().filter(({ version }) => !version.portion);
  whole.sort((a, b) => Number(b.datastoreId === datastoreId) - Number(a.datastoreId === datastoreId));
  const neighbours = await neighboursOf(
    context,
    whole.map(({ id }) => id),
    level,
  );
  await run.each('read', async ({ datasetId }, work) => {
    const found = await synchronise(context, work, datasetId!, neighbours, { level, asDraft });
    const checksFailed = found.checkChanges.filter(({ failing }) => failing).length;
    const lack = await lackOf(context, datasetId!);
    return { ...found, checksFailed, ...(lack && { status: 'warning', message: lack }) };
  });
}
