import { setTimeout as pause } from 'node:timers/promises';
import { toFailure } from '@shared/errors';
import type { Context } from '../context';
import { notify } from '../activity/notify';

/** A schedule that is still due is tried again and again, so one cause is told only once. */
async function reportFailure(context: Context, scheduleId: number, message: string): Promise<void> {
  const schedule = context.schedules.list().find(({ id }) => id === scheduleId);
  if (!schedule) return;
  const { name, due, startFailure } = schedule;
  const at = context.now();
  if (startFailure && due && due <= startFailure.at) return;
  // If this cannot be saved, the cause is the one that is being reported.
  await context.schedules.setStartFailure(scheduleId, { at, message }).catch(() => {});
  context.announce({ type: 'schedules' });
  await notify(context, { title: `The schedule ${name} could not start`, message, datasetId: null });
}

/** Runs schedules until it is stopped. It looks at the clock again and again, since a long timer is late after sleep. */
export async function keepSchedules(context: Context, everyMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    for (const { id, enabled, due } of context.schedules.list()) {
      if (
        !enabled ||
        !due ||
        due > context.now() ||
        context.operations.active().some(({ schedule }) => schedule?.id === id)
      )
        continue;
      try {
        const { startScheduled } = await import('./handlers');
        if (!signal.aborted) await startScheduled(context, id);
      } catch (error) {
        await reportFailure(context, id, toFailure(error).message);
      }
    }
    await pause(everyMs, undefined, { signal, ref: false }).catch(() => {});
  }
}
