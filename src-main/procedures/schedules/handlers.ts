import { isDeepStrictEqual } from 'node:util';
import { AssayError } from '@shared/errors';
import { schedules } from '@shared/schedules/procedures';
import type { Schedule, Timing } from '@shared/schedules/schedule';
import { describeTiming, nextRuns } from './timing';
import type { StoredSchedule } from '../../workspace/schedules';
import type { Context } from '../context';
import { family } from '../family';
import { checkSettings } from '../operations/parent-job';

const shownRuns = 5;

function checkTiming(timing: Timing, now: string): void {
  if (nextRuns(timing, now, now, 1).length === 0)
    throw new AssayError('invalid_input', `${describeTiming(timing)} names a day that never comes.`);
}

function shown(context: Context, { since, after, ...schedule }: StoredSchedule): Schedule {
  return {
    ...schedule,
    description: describeTiming(schedule.timing),
    datastoreName: context.datastores.nameOf(schedule.settings.datastoreId),
    nextRuns: schedule.enabled ? nextRuns(schedule.timing, since, context.now(), shownRuns) : [],
    lastRun: context.operations.last({ scheduleId: schedule.id }) ?? null,
    startFailure: context.schedules.startFailures.get(schedule.id) ?? null,
  };
}

export default family(schedules, {
  'schedules.list': (_, context) => context.schedules.list().map((schedule) => shown(context, schedule)),

  'schedules.preview'({ timing }, context) {
    const now = context.now();
    checkTiming(timing, now);
    return { description: describeTiming(timing), nextRuns: nextRuns(timing, now, now, shownRuns) };
  },

  async 'schedules.add'(given, context) {
    const now = context.now();
    checkTiming(given.timing, now);
    checkSettings(context, given.settings);
    const made = { createdAt: now, createdBy: context.user, since: now, after: now };
    const schedule = await context.schedules.add({ ...given, ...made, enabled: true });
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
      const now = context.now();
      checkTiming(timing, now);
      const retimed = !isDeepStrictEqual(timing, before.timing);
      // What passed while it was switched off was not missed.
      const after = retimed || !before.enabled ? now : before.after;
      return { ...before, name, timing, settings, enabled, since: retimed ? now : before.since, after };
    });
    context.announce({ type: 'schedules' });
    return shown(context, schedule);
  },

  async 'schedules.delete'({ scheduleId }, context) {
    await context.schedules.delete(scheduleId);
    context.announce({ type: 'schedules' });
  },
});
