import { datasetsNamedBy } from '@shared/check';
import { AssayError } from '@shared/errors';
import type { OperationSettings, TableResult } from '@shared/operation';
import { counted } from '@shared/wording';
import { listed } from '../engine/rules/built-in';
import type { Listed, Store } from '../engine/stores/store';
import type { Work } from '../jobs/queue';
import { runAnalysis } from './analysis';
import type { Context } from './context';
import { inferChecks, neighboursOf, synchronise } from './inference';
import { withStore } from './open-store';
import type { OperationRun } from './operation-run';
import { refresh, resultOfDataset } from './refresh';

const waiting = ({ name, kind }: Listed): TableResult => ({
  table: name,
  kind,
  status: 'waiting',
  message: null,
  datasetId: null,
  versionId: null,
  unchanged: false,
  partitions: 0,
  records: 0,
  fields: 0,
  portion: null,
  checksSynchronised: 0,
  checkChanges: [],
  analysisId: null,
  checksFailed: 0,
  endedAt: null,
});

/** A table may be named by its dataset too. One that is not there is kept, so that it fails by name. */
function choose({ datasets }: Context, present: Listed[], { datastoreId, tables, tags }: OperationSettings): Listed[] {
  if (tables.length + tags.length === 0) return present;
  const byName = new Map(present.map((table) => [table.name, table]));
  const known = datasets.of(datastoreId).map((dataset) => ({ ...dataset, table: dataset.tableName ?? dataset.name }));
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const names = new Set([
    ...tables.map((name) =>
      byName.has(name) ? name : (known.find((dataset) => dataset.name === name)?.table ?? name),
    ),
    ...known.filter((dataset) => dataset.tags.some((tag) => wanted.has(tag.toLowerCase()))).map(({ table }) => table),
  ]);
  return [...names].map((name) => byName.get(name) ?? { name, kind: 'table' });
}

/** Without a store, the tables are the imported datasets. */
async function readAll(context: Context, run: OperationRun, store?: Store): Promise<void> {
  const { operation } = run;
  const { settings, datastoreName } = operation;
  const present =
    (await store?.list()) ?? context.datasets.of(null).map(({ name }): Listed => ({ name, kind: 'file' }));
  if (operation.results.length === 0) {
    operation.results = choose(context, present, settings).map(waiting);
    const lack = settings.tags.length > 0 ? `dataset with the tag ${listed(settings.tags, 'or', 10)}` : 'table';
    if (operation.results.length === 0) throw new AssayError('not_found', `${datastoreName} has no ${lack}.`);
    run.log('info', `Started on ${counted(operation.results.length, 'table')}.`);
  }
  await run.save();
  await run.each('waiting', async ({ table: name }, work) => {
    const table = present.find((each) => each.name === name);
    const imported = store ? undefined : context.datasets.named(name);
    if (table && store) return refresh(context, work, store, table, settings);
    if (table && imported) return { ...resultOfDataset(imported), partitions: 1, unchanged: true };
    throw new AssayError('not_found', `${datastoreName} has no table named ${name}.`);
  });
}

async function scan(context: Context, work: Work, datasetId: string): Promise<Partial<TableResult>> {
  const checks = context.checks.activeFor(datasetId);
  if (checks.length === 0) return { message: 'It has no active check to run.' };
  const { id, countChecks } = await runAnalysis(context, work, datasetId, {});
  const found = { analysisId: id, checksFailed: countChecks.failed };
  if (countChecks.error > 0)
    return {
      ...found,
      status: 'failure',
      message: `${counted(countChecks.error, 'check')} could not be computed. The dataset's analysis says why.`,
    };
  const others = new Set(checks.flatMap(({ spec }) => datasetsNamedBy(spec)));
  const partial = [...others].filter((name) => context.datasets.named(name)?.version.portion);
  if (partial.length === 0) return found;
  return {
    ...found,
    message: `Checks looked up values in only the part that was read of ${listed(partial, 'and', 10)}.`,
  };
}

/** Every table is read before any is checked, since checks look from one to another. */
export async function carryOut(context: Context, run: OperationRun): Promise<void> {
  const { datastoreId, type, level, asDraft } = run.operation.settings;
  run.signal.throwIfAborted();
  if (datastoreId === null) await readAll(context, run);
  else
    await withStore(context, context.datastores.get(datastoreId), run.signal, (store) => readAll(context, run, store));
  if (type === 'scan') return run.each('read', ({ datasetId }, work) => scan(context, work, datasetId!));

  // Of two datasets that fit a reference equally well, the first is taken. A partial one would lack keys.
  const whole = context.datasets.list().filter(({ version }) => !version.portion);
  whole.sort((a, b) => Number(b.datastoreId === datastoreId) - Number(a.datastoreId === datastoreId));
  const neighbours = await neighboursOf(
    context,
    whole.map(({ id }) => id),
    level,
  );
  await run.each('read', async ({ datasetId }, { session, step }) => {
    const inferred = await inferChecks(context, session, datasetId!, level, neighbours, step('Looking for checks', 1));
    return { checksSynchronised: await synchronise(context, datasetId!, inferred, { level, asDraft }) };
  });
}
