import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { z } from 'zod';
import { checkSpec, checkStatus, type Check } from '@shared/checks/check';
import { differencesOf } from '@shared/checks/check-changes';
import { id } from '@shared/takes';
import { ofId, routesUnder, type App } from '../family';
import { numbered, pageOf, paging } from './shapes';

const route = routesUnder('Quality checks');
const path = '/api/quality-checks';
const { shape } = checkSpec;

const listing = paging.extend({
  datastore: numbered.optional(),
  container: id.optional(),
  status: checkStatus.optional(),
});
const definition = z.strictObject({
  rule_type: shape.rule,
  fields: shape.columns,
  properties: shape.params,
  coverage: shape.coverage,
  filter: shape.filter,
  severity: shape.severity,
  description: shape.reason,
});
const created = definition.extend({ container_id: id, status: checkStatus.optional() });

const specOf = ({ rule_type, fields, properties, description, ...same }: z.output<typeof definition>) => ({
  ...same,
  rule: rule_type,
  columns: fields,
  params: properties,
  reason: description,
});

/** For a suggested change, the check that it is for. */
function replacedBy({ spec, inferred }: Check, others: Check[]) {
  const old = others.find(({ id }) => id === inferred?.replaces?.checkId);
  if (!old) return null;
  return {
    id: old.id,
    name: old.title,
    failing: inferred!.replaces!.failing,
    differences: differencesOf(old.spec, spec),
  };
}

const shown = ({ id, datasetId, title, spec, status, inferred, createdAt, updatedAt }: Check) => ({
  id,
  container_id: datasetId,
  name: title,
  rule_type: spec.rule,
  fields: spec.columns,
  properties: spec.params,
  coverage: spec.coverage,
  filter: spec.filter ?? null,
  severity: spec.severity,
  description: inferred?.reason ?? spec.reason ?? null,
  status,
  inferred: inferred !== undefined,
  inference_level: inferred?.level ?? null,
  pass_rate: inferred?.passRate ?? null,
  created: createdAt,
  updated: updatedAt,
});

export function qualityChecks(app: App): void {
  app.get(path, route('read', "List datasets' checks", { querystring: listing }), async ({ call, query }) => {
    const { container, datastore, status } = query;
    const datasets = container
      ? [await call('datasets.get', { datasetId: container })]
      : await call('datasets.list', {});
    const checks = [];
    for (const { id, datastoreId } of datasets) {
      if (datastore && datastoreId !== datastore) continue;
      const own = await call('checks.list', { datasetId: id });
      checks.push(...own.map((check) => ({ ...shown(check), replaces: replacedBy(check, own) })));
      await yieldToEventLoop();
    }
    return pageOf(
      checks.filter((check) => !status || check.status === status),
      query,
    );
  });

  app.post(
    path,
    route('rules:write', 'Add a check to a dataset', { body: created }),
    async ({ call, body: { container_id, status, ...check } }, reply) => {
      const [added] = await call('checks.add', { datasetId: container_id, specs: [specOf(check)], status });
      return reply.code(201).send(shown(added!));
    },
  );

  app.patch(
    `${path}/:id`,
    route('rules:write', 'Activate or archive a check', {
      params: ofId,
      body: z.strictObject({ status: checkStatus }),
    }),
    async ({ call, params, body }) => shown(await call('checks.update', { checkId: params.id, ...body })),
  );

  app.delete(
    `${path}/:id`,
    route('rules:write', 'Delete a check', { params: ofId }),
    async ({ call, params }, reply) => {
      await call('checks.delete', { checkId: params.id });
      return reply.code(204).send();
    },
  );
}
