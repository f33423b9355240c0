import { isActive, type Job } from '@shared/activity/job';
import { AssayError } from '@shared/errors';
import { logged } from '@shared/log';
import type { Operation, OperationSettings } from '@shared/operations/operation';
import { datastoreResource, newJob, type Work } from '../../jobs/queue';
import { summaryOf, type OperationRecord } from '../../workspace/operations';
import { notify } from '../activity/notify';
import type { Context } from '../context';
import { notificationOf, outcomeOf, tallyOf } from './outcome';
import { log } from './child-jobs';
import { carryOut } from './stages';

export function checkSettings({ datastores }: Context, settings: OperationSettings): void {
  if (settings.datastoreId !== null) datastores.get(settings.datastoreId);
  else if ((settings.recordLimit ?? settings.greaterThanTime ?? settings.greaterThanBatch) !== null)
    throw new AssayError(
      'invalid_input',
      'Imported files are taken whole, with no record limit or starting threshold.',
    );
}

/** Queues an operation's job, behind any other on its datastore. It takes no slot, since its children do the work. */
function enqueue(context: Context, operation: OperationRecord): Operation {
  const { jobs, operations } = context;
  const { id, settings, durationMs: earlierMs } = operation;
  let began: number | undefined;
  let isSaved = false;
  const time = () => (operation.durationMs = earlierMs + (began ? Math.round(performance.now() - began) : 0));

  async function run(work: Work) {
    began = performance.now();
    await carryOut(context, work, operation);
    return { outcome: outcomeOf(summaryOf(operation), operation.results) };
  }

  async function saveEnd(job: Job) {
    time();
    const ended = summaryOf({ ...operation, job });
    const tally = tallyOf(ended, operation.results);
    if (!job.result.outcome) log(context, operation, job.status === 'failed' ? 'error' : 'warning', ended.message!);
    log(context, operation, 'info', tally);
    try {
      await operations.save(operation, job);
      isSaved = true;
    } finally {
      if (job.status !== 'interrupted') await notify(context, notificationOf(ended, tally));
    }
  }

  function announce(job: Job) {
    operation.job = job;
    if (isActive(job)) time();
    if (isSaved) operations.live.delete(id);
    context.announce({ type: 'operation', operation: summaryOf(operation) });
  }

  operations.live.set(id, operation);
  void jobs.enqueue(operation.job, run, { resource: datastoreResource(settings.datastoreId), announce, saveEnd });
  return summaryOf(operation);
}

export async function startOperation(
  context: Context,
  settings: OperationSettings,
  schedule: Operation['schedule'] = null,
): Promise<Operation> {
  checkSettings(context, settings);
  const datastoreName = context.datastores.nameOf(settings.datastoreId);
  const job = newJob({ type: 'operation', title: '', datasetId: null, requestedBy: context.user }, context.now());
  const id = await context.operations.add(job, settings, schedule);
  return enqueue(context, { id, job, settings, datastoreName, schedule, durationMs: 0, results: [], log: [] });
}

export async function resumeOperation(context: Context, id: number): Promise<Operation> {
  const operation = await context.operations.recordOf(id);
  // Asked after the wait, so that of two requests only one resumes it.
  if (context.operations.get(id).status !== 'aborted')
    throw new AssayError('conflict', 'Only an aborted operation can be resumed. Rerun this one instead.');
  if (context.operations.deleting.has(id)) throw new AssayError('conflict', 'That operation is being deleted.');
  log(context, operation, 'info', `Resumed by ${context.user}.`);
  operation.job = { ...newJob(operation.job, context.now()), progress: operation.job.progress };
  const resumed = enqueue(context, operation);
  // Lists are filtered by the saved status, and it may wait long for its turn.
  await context.jobHistory.save(operation.job).catch(logged('Saving a resumed operation'));
  return resumed;
}
