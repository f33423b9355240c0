import { setTimeout as pause } from 'node:timers/promises';
import type { Context } from './context';

/** Runs schedules until it is stopped. It looks at the clock again and again, since a long timer is late after sleep. */
export async function keepSchedules(context: Context, everyMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    for (const { id, enabled, due } of context.schedules.list()) {
      if (!enabled || !due || due > context.now() || context.operationQueue.some(({ schedule }) => schedule?.id === id))
        continue;
      const { startScheduled } = await import('./schedules');
      // It was deleted meanwhile, or the catalog cannot be saved, and then it stays due.
      if (!signal.aborted) await startScheduled(context, id).catch(() => {});
    }
    await pause(everyMs, undefined, { signal, ref: false }).catch(() => {});
  }
}
