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
import { needless, Replay } from './replay';

/** A delivery that is not recorded yet. */
export interface Arrival {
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
  arrival?: Arrival;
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

/**
 * The one way to change a dataset's cells, for a job on that dataset. It runs the steps on the delivery, reusing the
 * versions that still hold, and then moves to the result in one save. The counts are those of the added steps.
 */
export async function updateDataset(
  context: Context,
  work: Work,
  datasetId: string,
  { edit = (steps) => steps, add = [], columnSettings, deliveryId, arrival, bare }: Change = {},
): Promise<Required<Pick<JobResult, 'stepIds' | 'countRows' | 'countChangedCells' | 'countRemoved'>>> {
  const { datasets, steps: stored } = context;
  const from = arrival?.first ?? datasets.get(datasetId).version.id;
  const before = stored.of(datasetId);
  await using cleanup = new AsyncDisposableStack();
  const start = arrival ?? datasets.deliveryOf(datasets.version(deliveryId ?? (from as string)));
  const replay = cleanup.use(new Replay(context, work.session, datasetId, start));
  const startId = replay.version.id;
  const steps = [...edit(before)];
  const countEarlier = steps.length;
  const files = [...before, ...steps].map(({ id }) => id);
  cleanup.defer(() => followUp(context, datasetId, 'unused files remain', () => removeUnused(context, files)));
  for (const step of add) {
    steps.push(await stored.prepare(step));
    files.push(steps.at(-1)!.id);
  }
  if (columnSettings) await replay.configure(columnSettings);

  const progress = work.stage(steps.length > 0 ? 'Running steps' : 'Saving', 1);
  const stepIds: string[] = [];
  const kept: StoredStep[] = [];
  let beforeAdded = replay.version;
  let misfit: Misfit | null = null;
  for (const [place, step] of steps.entries()) {
    const isAdded = place >= countEarlier;
    if (misfit && isAdded) {
      const { sentence } = steps.find(({ id }) => id === misfit!.stepId)!;
      throw new AssayError('conflict', `The step “${sentence}” does not fit. Switch it off or remove it first.`);
    }
    if (step.enabled && !misfit && !step.doneIn?.includes(startId)) {
      const cause = await replay.take(step, isAdded && (await stored.hasTwin(step, kept)));
      if (cause === needless) continue;
      if (cause && isAdded) throw new AssayError('invalid_input', `${step.sentence}: ${cause} Nothing was changed.`);
      if (cause) misfit = { stepId: step.id, cause };
    }
    if (!isAdded) beforeAdded = replay.version;
    kept.push(step);
    if (isAdded) stepIds.push(step.id);
    progress((place + 1) / steps.length);
  }

  work.signal.throwIfAborted();
  const { version, changed } = replay;
  const isNews = version.id !== from || changed.length > 0 || misfit?.stepId !== datasets.get(datasetId).misfit?.stepId;
  const { imported } = arrival ?? {};
  await datasets.advance(datasetId, { from, to: version.id, versions: changed, steps: kept, misfit, imported });
  await followUp(context, datasetId, 'its new version was saved, but could not be opened', async () => {
    await replay.handOver();
    context.announce({ type: 'dataset', datasetId });
    if (!arrival && !misfit) await refit(context, work.session, datasetId, datasets.version(from as string));
    await deleteVersions(context, datasetId, superseded(context, datasetId));
  });
  // The change is saved, so the job is past cancelling.
  const effect = await effectBetween(context, context.database.background(), beforeAdded, version);
  if (!bare && isNews) await recheck(context, datasetId);
  if (!bare && arrival) await suggest(context, datasetId);
  return { stepIds, countRows: version.countRows, ...effect };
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
