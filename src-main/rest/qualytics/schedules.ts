import { z } from 'zod';
import { AssayError } from '@shared/errors';
import { name } from '@shared/takes';
import type { Schedule } from '@shared/schedules/schedule';
import { routesUnder, type App } from '../family';
import { settingsBody, settingsOf, shownSettings } from './settings';
import { ofNumber, pageOf, paging } from './shapes';

const route = routesUnder('Operations');
const path = '/api/operations/schedule';
const created = settingsBody.extend({ name, crontab: z.string().max(200) });

const shown = ({ timing, settings, lastRun, ...schedule }: Schedule) => ({
  id: schedule.id,
  name: schedule.name,
  created: schedule.createdAt,
  datastore_id: settings.datastoreId,
  ...shownSettings(settings),
  crontab: timing.kind === 'cron' ? timing.expression : null,
  description: schedule.description,
  deactivated: !schedule.enabled,
  next_runs: schedule.nextRuns,
  last_operation_id: lastRun?.id ?? null,
  last_result: lastRun?.status ?? null,
  last_verdict: lastRun?.verdict ?? null,
  start_failure: schedule.startFailure,
});

export function schedules(app: App): void {
  app.post(path, route('write', 'Schedule a profile or a scan', { body: created }), async ({ call, body }) => {
    const timing = { kind: 'cron', expression: body.crontab } as const;
    await call('schedules.preview', { timing }).catch(({ code, message }: AssayError) => {
      throw new AssayError(code, `crontab: ${message}`);
    });
    return shown(await call('schedules.add', { name: body.name, timing, settings: settingsOf(body) }));
  });

  app.get(path, route('read', 'List the schedules', { querystring: paging }), async ({ call, query }) =>
    pageOf((await call('schedules.list', {})).map(shown), query),
  );

  app.delete(
    `${path}/:id`,
    route('write', 'Delete a schedule', { params: ofNumber }),
    async ({ call, params }, reply) => {
      await call('schedules.delete', { scheduleId: params.id });
      return reply.code(204).send();
    },
  );
}
