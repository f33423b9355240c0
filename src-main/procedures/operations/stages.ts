import { AssayError, toFailure } from '@shared/errors';
import { countUnreadLines } from '@shared/import/import';
import type { OperationSettings, TableResult } from '@shared/operations/operation';
import { allowsNoRows, noChecks, notRun, toneOf, unreadSource, withMisfit } from '@shared/checks/verdict';
import { counted } from '@shared/wording';
import { listed } from '../../engine/rules/built-in';
import type { Listed, Store } from '../../engine/stores/store';
import type { Work } from '../../jobs/queue';
import type { OperationRecord } from '../../workspace/operations';
import { runAnalysis } from '../checks/analysis';
import type { Context } from '../context';
import { neighboursOf, synchronise } from '../inference/handlers';
import { withStore } from '../datastores/open-store';
import { eachTable, log } from './child-jobs';
import { chooseTables } from './choose-tables';
import { refresh } from '../datastores/refresh';

/** A table fails while a step does not fit it, since checks and inference must not see it with half its steps run. */
function misfitOf({ datasets, steps }: Context, datasetId: string, type: OperationSettings['type']) {
  const { misfit } = datasets.get(datasetId);
  if (!misfit) return undefined;
  const verdict = withMisfit(notRun, steps.of(datasetId).find(({ id }) => id === misfit.stepId)!.sentence);
  return {
    status: 'failure',
    message: `${verdict.reason} ${misfit.cause}`,
    verdict: type === 'scan' ? verdict : null,
  } as const;
}

/** Reads each table. One that cannot be read must not go on showing an earlier delivery's pass. */
function readEach(
  context: Context,
  parent: Work,
  operation: OperationRecord,
  read: (work: Work, datasetId: string, table: string) => Promise<Partial<TableResult>>,
): Promise<void> {
  const { datasets } = context;
  const { type } = operation.settings;
  return eachTable(context, parent, operation, 'read', async (work, datasetId, { table }) => {
    const change = await read(work, datasetId, table).catch((error: unknown): Partial<TableResult> => {
      work.signal.throwIfAborted();
      const { message } = toFailure(error, 'Reading a table of a datastore');
      return { status: 'failure', message, verdict: type === 'scan' ? unreadSource : null };
    });
    if (await datasets.setUnreadSource(datasetId, change.status === 'failure'))
      context.announce({ type: 'dataset', datasetId });
    if (change.status) return change;
    const { version } = datasets.get(datasetId);
    const { id: versionId, countRows: records, countVariables: fields, portion } = version;
    const found = { datasetId, deliveryId: datasets.deliveryOf(version).id, versionId, records, fields, portion };
    return { ...found, ...change, ...misfitOf(context, datasetId, type) };
  });
}

/** `present` is what the store holds. Without a store, it is the imported datasets. */
async function readAll(context: Context, parent: Work, operation: OperationRecord, present: Listed[], store?: Store) {
  const { settings, datastoreName } = operation;
  if (operation.results.length === 0) {
    operation.results = chooseTables(context, present, settings);
    const wanted = settings.tags.length > 0 ? `dataset with the tag ${listed(settings.tags, 'or', 10)}` : 'table';
    if (operation.results.length === 0) throw new AssayError('not_found', `${datastoreName} has no ${wanted}.`);
    log(context, operation, 'info', `Started on ${counted(operation.results.length, 'table')}.`);
  }
  await readEach(context, parent, operation, async (work, datasetId, name) => {
    const table = present.find((each) => each.name === name);
    if (store && table) return refresh(context, work, store, table, datasetId, settings);
    if (!context.datasets.find(datasetId))
      throw new AssayError('not_found', `${datastoreName} has no table named ${name}.`);
    if (!store) return { partitions: 1, unchanged: true };
    const advice = 'If it is gone for good, archive its checks or delete its dataset.';
    throw new AssayError('not_found', `It is no longer in ${datastoreName}. ${advice}`);
  });
}

/** If the datastore cannot be opened, each table that is still to be read fails with it. */
async function readStore(context: Context, parent: Work, operation: OperationRecord): Promise<void> {
  const { settings } = operation;
  if (settings.datastoreId === null) {
    const imported = context.datasets.of(null).map(({ name }): Listed => ({ name, kind: 'file' }));
    return readAll(context, parent, operation, imported);
  }
  const datastore = context.datastores.get(settings.datastoreId);
  let present: Listed[] | undefined;
  try {
    await withStore(context, datastore, parent.signal, async (store) => {
      present = await store.list();
      await readAll(context, parent, operation, present, store);
    });
  } catch (error) {
    if (present || parent.signal.aborted) throw error;
    if (operation.results.length === 0) operation.results = chooseTables(context, [], settings);
    await readEach(context, parent, operation, () => Promise.reject(error as Error));
    throw error;
  }
}

/** Checks the delivery that was read, even if another has come into use since. */
async function scan(context: Context, work: Work, datasetId: string, read: TableResult): Promise<Partial<TableResult>> {
  if (context.checks.activeFor(datasetId).length === 0)
    return { status: 'warning', verdict: noChecks, message: 'It has no active check to run.' };
  const { version: inUse } = context.datasets.get(datasetId);
  const find = (id: string | null) => context.datasets.versionsOf(datasetId).find((each) => each.id === id);
  const version = find(read.deliveryId ?? read.versionId)?.fileId === inUse.fileId ? inUse : find(read.versionId);
  if (!version) throw new AssayError('conflict', 'The version that was read has been deleted since. Scan it again.');
  const misfit = version === inUse && misfitOf(context, datasetId, 'scan');
  if (misfit) return misfit;
  const { id, countRows, countChecks, checks, verdict } = await runAnalysis(context, work, datasetId, { version });
  const isEmptied = countRows === 0 && !checks.some(allowsNoRows);
  return {
    status: isEmptied || countChecks.error > 0 ? 'failure' : verdict.status === 'not_checked' ? 'warning' : 'success',
    ...(toneOf(verdict) !== 'good' && { message: verdict.reason }),
    versionId: version.id,
    analysisId: id,
    verdict,
    checksFailed: countChecks.failed,
  };
}

/** Why the version in use is not all that its source should hold, if it is not. */
async function missingDataIn({ datasets, results }: Context, datasetId: string): Promise<string | undefined> {
  const { version: inUse } = datasets.get(datasetId);
  const count = countUnreadLines((await results.profileOf(inUse)).import);
  if (count > 0) return `${counted(count, 'line')} could not be read.`;
  const isEmptied = inUse.countRows === 0 && datasets.versionsOf(datasetId).some((version) => version.countRows > 0);
  return isEmptied ? 'It no longer has any rows.' : undefined;
}

/** Every table is read before any is checked, since checks look from one to another. */
export async function carryOut(context: Context, parent: Work, operation: OperationRecord): Promise<void> {
  const { datastoreId, type, level, asDraft } = operation.settings;
  await readStore(context, parent, operation);
  if (type === 'scan') return eachTable(context, parent, operation, type, (...table) => scan(context, ...table));

  // Of two datasets that fit a reference equally well, the first is taken. A partial one would lack keys.
  const whole = context.datasets.list().filter(({ version }) => !version.portion);
  whole.sort((a, b) => Number(b.datastoreId === datastoreId) - Number(a.datastoreId === datastoreId));
  const neighbours = await neighboursOf(
    context,
    whole.map(({ id }) => id),
    level,
  );
  await eachTable(context, parent, operation, type, async (work, datasetId) => {
    const misfit = misfitOf(context, datasetId, type);
    if (misfit) return misfit;
    const found = await synchronise(context, work, datasetId, neighbours, { level, asDraft });
    const checksFailed = found.checkChanges.filter(({ failing }) => failing).length;
    const message = await missingDataIn(context, datasetId);
    return { ...found, checksFailed, ...(message && { status: 'warning', message }) };
  });
}
