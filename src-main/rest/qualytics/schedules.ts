import type { FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { AssayError } from '@shared/errors';
import { name } from '@shared/takes';
import type { Schedule } from '@shared/schedules/schedule';
import { settingsBody, settingsOf, shownSettings } from './settings';
import { ofNumber, pageOf, paging, read, write } from './shapes';

const tags = ['Operations'];
const path = '/api/operations/schedule';
const created = settingsBody.extend({ name, crontab: z.string().max(200) });

const shown = ({
  id,
  name,
  timing,
  description,
  settings,
  enabled,
  createdAt,
  nextRuns,
  lastRun,
  startFailure,
}: Schedule) => ({
  id,
  name,
  created: createdAt,
  datastore_id: settings.datastoreId,
  ...shownSettings(settings),
  crontab: timing.kind === 'cron' ? timing.expression : null,
  description,
  deactivated: !enabled,
  next_runs: nextRuns,
  last_operation_id: lastRun?.id ?? null,
  last_result: lastRun?.status ?? null,
  last_verdict: lastRun?.verdict ?? null,
  start_failure: startFailure,
});

export const schedules: FastifyPluginCallbackZod = (app, _, done) => {
  app.post(
    path,
    { config: write, schema: { tags, summary: 'Schedule a profile or a scan', body: created } },
    async ({ call, body }) => {
      const timing = { kind: 'cron', expression: body.crontab } as const;
      await call('schedules.preview', { timing }).catch(({ code, message }: AssayError) => {
        throw new AssayError(code, `crontab: ${message}`);
      });
      return shown(await call('schedules.add', { name: body.name, timing, settings: settingsOf(body) }));
    },
  );

  app.get(
    path,
    { config: read, schema: { tags, summary: 'List the schedules', querystring: paging } },
    async ({ call, query }) => pageOf((await call('schedules.list', {})).map(shown), query),
  );

  app.delete(
    `${path}/:id`,
    { config: write, schema: { tags, summary: 'Delete a schedule', params: ofNumber } },
    async ({ call, params }, reply) => {
      await call('schedules.delete', { scheduleId: params.id });
      return reply.code(204).send();
    },
  );
  done();
};
