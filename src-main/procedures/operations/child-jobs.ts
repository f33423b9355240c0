import { randomUUID } from 'node:crypto';
import type { Job } from '@shared/activity/job';
import type { LogLine, TableResult } from '@shared/operations/operation';
import { inParallel } from '../../engine/in-parallel';
import { newJob, type Work } from '../../jobs/queue';
import type { OperationRecord } from '../../workspace/operations';
import type { Context } from '../context';

/** What was finished since the last save is done again after a crash, which adds no version. */
const saveEveryMs = 1000;
const tablesAtOnce = 3;

const phases = {
  read: { from: 'waiting', to: 'read', type: 'import', stage: 'Reading', until: 0.7 },
  scan: { from: 'read', to: 'success', type: 'analysis', stage: 'Checking', until: 1 },
  profile: { from: 'read', to: 'success', type: 'inference', stage: 'Looking for checks', until: 1 },
} as const;

export function log({ now }: Context, operation: OperationRecord, level: LogLine['level'], message: string): void {
  operation.log.push({ at: now(), level, message });
}

/** Runs a child job for each table that is ready for a phase. One that fails does not stop the rest. */
export async function eachTable(
  context: Context,
  { signal, stage }: Work,
  operation: OperationRecord,
  phase: keyof typeof phases,
  task: (work: Work, datasetId: string, result: TableResult) => Promise<Partial<TableResult>>,
): Promise<void> {
  const { from, to, type, stage: name, until } = phases[phase];
  const { results, settings } = operation;
  const ready = results.filter(({ status }) => status === from);
  const progress = stage(name, until);
  let [done, saved] = [results.length - ready.length, 0];
  await inParallel(ready, tablesAtOnce, async (result) => {
    signal.throwIfAborted();
    if (performance.now() - saved > saveEveryMs) {
      saved = performance.now();
      await context.operations.save(operation, operation.job);
    }
    const { table } = result;
    if (phase === 'read' && settings.datastoreId !== null)
      result.datasetId = context.datasets.forTable(settings.datastoreId, table)?.id ?? null;
    // A new dataset's id is chosen first, so that its turn is taken before anyone can see it.
    const datasetId = result.datasetId ?? randomUUID();
    let share = 0;
    const announce = (child: Job) => {
      const reached = child.endedAt ? 1 : child.progress;
      [done, share] = [done + reached - share, reached];
      if (child.status === 'running' && !signal.aborted) progress(done / results.length, `${table}: ${child.stage}`);
    };
    let change: Partial<TableResult> = {};
    const { status, error } = await context.jobs.enqueue(
      newJob({ type, title: table, datasetId, requestedBy: context.user }, context.now()),
      async (work) => {
        if (result.datasetId) context.datasets.get(datasetId);
        change = await task(work, datasetId, result);
      },
      { parentSignal: signal, announce },
    );
    if (status !== 'succeeded') {
      signal.throwIfAborted();
      change = { status: 'failure', message: error?.message ?? 'Its dataset was deleted meanwhile.' };
    }
    Object.assign(result, { status: to }, change);
    if (result.status !== 'read') result.endedAt = context.now();
    if (change.portion) log(context, operation, 'info', `${table}: covers only ${change.portion.description}.`);
    const level = result.status === to ? 'info' : 'warning';
    if (change.message) log(context, operation, level, `${table}: ${change.message}`);
  });
}
