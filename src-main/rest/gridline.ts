import { z } from 'zod';
import type { Analysis } from '@shared/checks/analysis';
import type { Check, CheckSpec } from '@shared/checks/check';
import { scoresOf } from '@shared/checks/scores';
import { noChecks, notRun } from '@shared/checks/verdict';
import { AssayError, existing } from '@shared/errors';
import type { Call } from '@shared/procedures';
import { runJob } from '@shared/activity/waiting';
import { readBodies, withoutNulls } from './bodies';
import { ofDataset, ofId, routesUnder, type App } from './family';

const route = routesUnder('Quality rules');

const kinds = [
  'required_column',
  'max_null_percent',
  'type_is',
  'min_value',
  'max_value',
  'unique',
  'max_duplicate_rows',
] as const;
const settings = z.strictObject({
  name: z.string().trim().min(1).max(80),
  columnName: z.string().trim().min(1).nullish(),
  params: z.record(z.string(), z.unknown()).optional(),
  severity: z.enum(['error', 'warning']).optional(),
  enabled: z.boolean().optional(),
});
const created = z.preprocess(withoutNulls, settings.extend({ kind: z.enum(kinds) }));
const changed = settings
  .partial()
  .extend({ kind: z.never('it cannot be changed: delete the rule and make a new one').optional() })
  .refine((change) => Object.keys(change).length > 0, 'name something to change');

const described = ({ rule, columns, severity }: CheckSpec, name: string) => ({
  name,
  kind: rule,
  columnName: columns[0] ?? null,
  severity,
});

const shown = ({ id, spec, title, status, createdAt, updatedAt }: Check) => ({
  id,
  ...described(spec, title),
  params: spec.params,
  enabled: status === 'active',
  createdAt,
  updatedAt,
});

function toCheck(rule: Omit<z.output<typeof created>, 'kind'> & { kind: string }) {
  const { name, kind, columnName, params, severity, enabled = true } = rule;
  if ((kind === 'max_duplicate_rows') === Boolean(columnName))
    throw new AssayError('invalid_input', `columnName: ${kind} ${columnName ? 'takes no' : 'needs a'} column.`);
  const spec = { rule: kind, name, columns: columnName ? [columnName] : [], params, severity };
  return { spec, status: enabled ? 'active' : 'draft' } as const;
}

/** A dataset's own checks are no business of this API. */
async function ruleWith(call: Call, id: string): Promise<Check> {
  return existing(
    (await call('checks.list', { datasetId: null })).find((check) => check.id === id),
    'rule',
  );
}

/** What the rules found in a file, as they were at its last run. */
async function resultsOf(call: Call, datasetId: string): Promise<Pick<Analysis, 'verdict' | 'checks'>> {
  // An import queues its analysis before it ends.
  for (const type of ['import', 'analysis'])
    for (const job of await call('jobs.unfinished', { datasetId }))
      if (job.type === type) await call('jobs.wait', { jobId: job.id });
  const latest = await call('analyses.latest', { datasetId, everyImport: true });
  if (latest) return latest;
  const hasRules = (await call('checks.list', { datasetId: null })).some(({ status }) => status === 'active');
  return { verdict: hasRules ? notRun : noChecks, checks: [] };
}

async function reportOf(call: Call, datasetId: string) {
  const { verdict, checks } = await resultsOf(call, datasetId);
  const ruleResults = checks.map((check) => ({
    ruleId: check.checkId,
    ...described(check, check.title),
    status: check.status,
    message: check.message,
  }));
  return { status: 'ready', verdict, qualityScore: scoresOf(checks).qualityScore, ruleResults };
}

/** Gridline's API for the file-level rules that apply to every import. */
export function gridline(app: App): void {
  readBodies(app);

  app.get('/api/quality-rules', route('read', 'List the rules'), async ({ call }) => ({
    data: (await call('checks.list', { datasetId: null })).map(shown),
  }));

  const create = route('rules:write', 'Create a rule', { body: created });
  app.post('/api/quality-rules', create, async ({ call, body }, reply) => {
    const { spec, status } = toCheck(body);
    const [rule] = await call('checks.add', { datasetId: null, specs: [spec], status });
    return reply.code(201).send(shown(rule!));
  });

  const change = route('rules:write', 'Change a rule', { params: ofId, body: changed });
  app.patch('/api/quality-rules/:id', change, async ({ call, params: { id }, body }) => {
    const rule = await ruleWith(call, id);
    const name = body.name ?? rule.title.slice(0, 80);
    const check = toCheck({ ...shown(rule), ...body, name, kind: rule.spec.rule });
    return shown(await call('checks.update', { checkId: id, ...check }));
  });

  const remove = route('rules:write', 'Delete a rule', { params: ofId });
  app.delete('/api/quality-rules/:id', remove, async ({ call, params }, reply) => {
    await call('checks.delete', { checkId: (await ruleWith(call, params.id)).id });
    return reply.code(204).send();
  });

  const report = route('read', "A file's results under the rules", { params: ofDataset });
  app.get('/api/files/:datasetId/report', report, ({ call, params }) => {
    app.uploads.refuseIncomplete(params.datasetId);
    return reportOf(call, params.datasetId);
  });

  const rebuild = route('write', "Apply today's rules to a file", { params: ofDataset });
  app.post('/api/files/:datasetId/report/rebuild', rebuild, async ({ call, params }) => {
    app.uploads.refuseIncomplete(params.datasetId);
    await runJob(call, 'analyses.run', { ...params, automatic: true });
    return reportOf(call, params.datasetId);
  });
}
