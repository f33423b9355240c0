import { isDeepStrictEqual } from 'node:util';
import { AssayError } from '@shared/errors';
import { schedules } from '@shared/schedules/procedures';
import type { Schedule, Timing } from '@shared/schedules/schedule';
import { describeTiming, nextRuns } from '../../jobs/timing';
import type { StoredSchedule } from '../../workspace/schedules';
import type { Context } from '../context';
import { family } from '../family';
import { checkSettings, startOperation } from '../operations/parent-job';

const shownRuns = 5;

function firstRun(timing: Timing, since: string, now: string): string {
  const [first] = nextRuns(timing, since, now, 1);
  if (!first) throw new AssayError('invalid_input', `${describeTiming(timing)} names a day that never comes.`);
  return first;
}

function shown(context: Context, { since, due, ...schedule }: StoredSchedule): Schedule {
  return {
    ...schedule,
    description: describeTiming(schedule.timing),
    datastoreName: context.datastores.nameOf(schedule.settings.datastoreId),
    nextRuns: schedule.enabled ? nextRuns(schedule.timing, since, context.now(), shownRuns) : [],
    lastRun: context.operations.last({ scheduleId: schedule.id }) ?? null,
    startFailure: schedule.startFailure ?? null,
  };
}

/** Starts a schedule that is due. However many of its times have passed, that is one run. */
export async function startScheduled(context: Context, scheduleId: number): Promise<void> {
  const { id, name, settings, createdBy, startFailure } = await context.schedules.update(scheduleId, (schedule) => ({
    ...schedule,
    due: nextRuns(schedule.timing, schedule.since, context.now(), 1)[0] ?? null,
  }));
  await startOperation({ ...context, user: createdBy }, settings, { id, name });
  if (startFailure) await context.schedules.setStartFailure(id, null);
  context.announce({ type: 'schedules' });
}

export default family(schedules, {
  'schedules.list': (_, context) => context.schedules.list().map((schedule) => shown(context, schedule)),

  'schedules.preview'({ timing }, context) {
    const now = context.now();
    firstRun(timing, now, now);
    return { description: describeTiming(timing), nextRuns: nextRuns(timing, now, now, shownRuns) };
  },

  async 'schedules.add'(given, context) {
    const now = context.now();
    const due = firstRun(given.timing, now, now);
    checkSettings(context, given.settings);
    const schedule = await context.schedules.add({
      ...given,
      enabled: true,
      createdAt: now,
      createdBy: context.user,
      since: now,
      due,
    });
    context.announce({ type: 'schedules' });
    return shown(context, schedule);
  },

  async 'schedules.update'({ scheduleId, ...change }, context) {
    const schedule = await context.schedules.update(scheduleId, (before) => {
      const {
        name = before.name,
        timing = before.timing,
        settings = before.settings,
        enabled = before.enabled,
      } = change;
      checkSettings(context, settings);
      const retimed = !isDeepStrictEqual(timing, before.timing);
      const since = retimed ? context.now() : before.since;
      // What passed while it was switched off was not missed.
      const due = retimed || !before.enabled ? firstRun(timing, since, context.now()) : before.due;
      return { ...before, name, timing, settings, enabled, since, due };
    });
    context.announce({ type: 'schedules' });
    return shown(context, schedule);
  },

  async 'schedules.delete'({ scheduleId }, context) {
    await context.schedules.delete(scheduleId);
    context.announce({ type: 'schedules' });
    return null;
  },
});
