import type { Job, JobResult } from '@shared/activity/job';
import { AssayError } from '@shared/errors';
import type { Misfit, Step } from '@shared/steps/step';
import type { Table } from '../../engine/sql/table';
import type { Work } from '../../jobs/queue';
import type { ImportedFile, NewDataset, StoredVersion } from '../../workspace/datasets';
import type { StoredStep } from '../../workspace/steps';
import type { Context } from '../context';
import { followUp, recheck, refit, suggest } from '../datasets/follow-up';
import { deleteVersions, removeUnused } from '../datasets/removal';
import { effectBetween } from './effect';
import { Replay } from './replay';

/** A delivery that is not recorded yet. */
export interface NewDelivery {
  version: Omit<StoredVersion, 'number'>;
  table: Table;
  /** Given when the dataset does not exist yet. */
  first?: NewDataset;
  /** Given when it comes from a file that the user named. */
  imported?: ImportedFile;
}

/** What is left out stays as it is. */
export interface Change {
  /** Switches, removes or reorders the steps that the dataset has. */
  edit?: (steps: StoredStep[]) => StoredStep[];
  /** Steps to put after those. If one does not fit, nothing changes. */
  add?: Step[];
  /** All the user's settings for the columns of the raw file. */
  columnSettings?: StoredVersion['columnSettings'];
  /** A delivery to start from, or a version that steps made of it. */
  deliveryId?: string;
  newDelivery?: NewDelivery;
  /** No checks are run or suggested afterwards, since the caller sees to that. */
  bare?: boolean;
}

/** The step versions of the delivery in use that neither the version in use nor a run of checks rests on. */
function superseded({ analyses, datasets }: Context, datasetId: string): StoredVersion[] {
  const { version: inUse } = datasets.get(datasetId);
  const deliveryId = datasets.deliveryOf(inUse).id;
  const needed = new Set<string | null>([inUse.id]);
  const found = [];
  for (const version of datasets.versionsOf(datasetId).reverse()) {
    const isFromFormat1 = version.step?.basis === '';
    if (!version.step || isFromFormat1 || needed.has(version.id) || analyses.latestOf(version.id))
      needed.add(version.madeFrom);
    else if (datasets.deliveryOf(version).id === deliveryId) found.push(version);
  }
  return found;
}

/** What a version from format 1 holds cannot be taken out of it, so such a step must not seem to be undone. */
function refuseUndoing({ id }: StoredVersion, before: StoredStep[], after: StoredStep[]): void {
  const isOn = (step: StoredStep) => after.some((other) => other.id === step.id && other.enabled);
  if (before.some((step) => step.enabled && step.doneIn?.includes(id) && !isOn(step))) {
    const message = 'An earlier release made this delivery, with that step in it. Choose an imported one first.';
    throw new AssayError('conflict', message);
  }
}

/** Runs those of a dataset's steps that are on, as far as the first that does not fit. */
async function runKept(replay: Replay, steps: StoredStep[], onStep: () => void): Promise<Misfit | null> {
  const deliveryId = replay.version.id;
  for (const step of steps) {
    const cause = step.enabled && !step.doneIn?.includes(deliveryId) && (await replay.apply(step));
    if (cause) return { stepId: step.id, cause };
    onStep();
  }
  return null;
}

/** Runs new steps, which must fit. It returns them, less any that repeats an earlier one and changes nothing. */
async function runAdded(context: Context, replay: Replay, kept: StoredStep[], steps: StoredStep[], onStep: () => void) {
  const added: StoredStep[] = [];
  for (const step of steps) {
    const isRepeat = await context.steps.hasSame(step, [...kept, ...added]);
    const cause = step.enabled && (await replay.apply(step, isRepeat));
    if (cause) throw new AssayError('invalid_input', `${step.sentence}: ${cause} Nothing was changed.`);
    if (!step.enabled || replay.version.step?.id === step.id) added.push(step);
    onStep();
  }
  return added;
}

/**
 * The one way to change a dataset's cells, for a job on that dataset. It runs the steps on the delivery, reusing their
 * earlier results where it can, and then moves to the last result in one save. The counts are those of the added steps.
 */
export async function updateDataset(
  context: Context,
  work: Work,
  datasetId: string,
  { edit = (steps) => steps, add = [], columnSettings, deliveryId, newDelivery, bare }: Change = {},
): Promise<Required<Pick<JobResult, 'stepIds' | 'countRows' | 'countChangedCells' | 'countRemoved'>>> {
  const { datasets, steps } = context;
  const old = newDelivery?.first ? undefined : datasets.get(datasetId);
  const start = newDelivery ?? datasets.deliveryOf(deliveryId ? datasets.version(deliveryId) : old!.version);
  await using replay = new Replay(context, work.session, datasetId, start);
  const delivery = replay.version;

  const oldSteps = steps.of(datasetId);
  const [kept, prepared]: [StoredStep[], StoredStep[]] = [edit(oldSteps), []];
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => {
    const files = [...oldSteps, ...kept, ...prepared].map(({ id }) => id);
    return followUp(context, datasetId, 'unused files remain', () => removeUnused(context, files));
  });
  refuseUndoing(delivery, oldSteps, kept);
  for (const step of add) prepared.push(await steps.prepare(step));
  if (columnSettings) await replay.configure(columnSettings);

  const total = kept.length + add.length;
  const progress = work.stage(total > 0 ? 'Running steps' : 'Saving', 1);
  let done = 0;
  const onStep = () => progress(++done / total);
  const misfit = await runKept(replay, kept, onStep);
  if (misfit && add.length > 0) {
    const { sentence } = kept.find(({ id }) => id === misfit.stepId)!;
    throw new AssayError('conflict', `The step “${sentence}” does not fit. Switch it off or remove it first.`);
  }
  const beforeAdded = replay.version;
  const added = await runAdded(context, replay, kept, prepared, onStep);

  work.signal.throwIfAborted();
  const { version, changed } = replay;
  await datasets.advance(datasetId, {
    from: old?.version.id ?? newDelivery!.first!,
    to: version.id,
    versions: changed,
    steps: [...kept, ...added],
    misfit,
    imported: newDelivery?.imported,
  });

  // The change is saved, so the job is past cancelling.
  const isSameDelivery = old !== undefined && datasets.deliveryOf(old.version).id === delivery.id;
  await followUp(context, datasetId, 'its new version was saved, but could not be opened', async () => {
    await replay.cacheTables();
    context.announce({ type: 'dataset', datasetId });
    await refit(context, work.session, datasetId, isSameDelivery ? old.version : undefined);
    await deleteVersions(context, datasetId, superseded(context, datasetId));
  });
  const effect = await effectBetween(context, context.database.background(), beforeAdded, version);
  const isChanged = version.id !== old?.version.id || changed.length > 0 || misfit?.stepId !== old.misfit?.stepId;
  // The next step need not wait for the checks of this one, but each delivery has a run of its own.
  if (!bare && isChanged) await recheck(context, datasetId, { givesWay: isSameDelivery });
  if (!bare && !isSameDelivery) await suggest(context, datasetId);
  return { stepIds: added.map(({ id }) => id), countRows: version.countRows, ...effect };
}

/** Queues a change to a dataset. `title` is completed by the dataset's name. */
export function startUpdate(
  context: Context,
  datasetId: string,
  title: string,
  change: Change,
  type: Job['type'] = 'cleanse',
): Promise<Job> {
  const job = { type, title: `${title} ${context.datasets.get(datasetId).name}`, datasetId, requestedBy: context.user };
  return context.jobs.add(job, (work) => updateDataset(context, work, datasetId, change));
}
