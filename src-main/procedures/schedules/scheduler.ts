import { setTimeout as pause } from 'node:timers/promises';
import { isActive } from '@shared/activity/job';
import { toFailure } from '@shared/errors';
import { expecting } from '@shared/log';
import { nextRuns } from './timing';
import type { OperationRecord } from '../../workspace/operations';
import type { StoredSchedule } from '../../workspace/schedules';
import { notify } from '../activity/notify';
import type { Context } from '../context';

/** However many of a schedule's times have passed, that is one run. */
async function startIfDue(context: Context, schedule: StoredSchedule): Promise<void> {
  const { id, name, enabled, timing, since, after, settings, createdBy } = schedule;
  const { startFailures } = context.schedules;
  const isOwnRun = (run: OperationRecord) => run.schedule?.id === id && isActive(run.job);
  const [due] = enabled ? nextRuns(timing, since, after, 1) : [];
  if (!due || due > context.now() || context.operations.live.values().some(isOwnRun)) return;
  try {
    const { startOperation } = await import('../operations/parent-job');
    await startOperation({ ...context, user: createdBy }, settings, { id, name });
    startFailures.delete(id);
  } catch (error) {
    // It stays due and is tried again and again, so only the first failure is told.
    if (startFailures.has(id)) return;
    const { message } = toFailure(error, 'Starting a schedule');
    startFailures.set(id, { at: context.now(), message });
    await notify(context, { title: `The schedule ${name} could not start`, message, datasetId: null });
  }
  context.announce({ type: 'schedules' });
}

/** Runs schedules until it is stopped. It looks at the clock again and again, since a long timer is late after sleep. */
export async function keepSchedules(context: Context, everyMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    for (const schedule of context.schedules.list()) if (!signal.aborted) await startIfDue(context, schedule);
    await pause(everyMs, undefined, { signal, ref: false }).catch(expecting('ABORT_ERR'));
  }
}
