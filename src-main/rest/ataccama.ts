import { hash } from 'node:crypto';
import { z } from 'zod';
import { conditionForm } from '@shared/rules/condition-form';
import { AssayError } from '@shared/errors';
import {
  ruleDefinition,
  sample,
  type RowResult,
  type Rule,
  type RuleDefinition,
  type RuleTest,
} from '@shared/rules/rule';
import { readBodies, withoutNulls } from './bodies';
import { addRoutes, routesUnder, type App } from './family';

// It refers to itself, which OpenAPI can say only of a schema that has a name.
conditionForm.register(z.globalRegistry, { id: 'ConditionForm' });

const urnOf = (kind: string, uuid: string) => `urn:ata:assay:data-quality:${kind}:${uuid}`;
const params = z.object({
  ruleUrn: z
    .string()
    .regex(
      /^urn:ata:[^:]+:data-quality:rule:[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12}$/,
      'must be urn:ata:{tenant}:data-quality:rule:{uuid}',
    ),
});
const idIn = ({ ruleUrn }: z.output<typeof params>) => ({ ruleId: ruleUrn.slice(-36).toLowerCase() });

const sampleBody = z.preprocess(withoutNulls, sample);
const forcing = z.object({
  force: z.stringbool().default(false).describe('Publish even if checks or stopped pipelines would break'),
});

/** A version 8 UUID that is always the same for the same names. */
const uuidOf = (...names: string[]) =>
  hash('sha256', JSON.stringify(names)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');

const latestOf = ({ draft, published }: Rule) => (draft ?? published)!;
const conditionUrnsOf = (rule: Rule) =>
  latestOf(rule).conditions.map(({ name }) => urnOf('rule-condition', uuidOf(rule.id, name)));
const resultUrns = {
  VALID: urnOf('dq-dimension-result', uuidOf('VALID')),
  INVALID: urnOf('dq-dimension-result', uuidOf('INVALID')),
};

const shown = (rule: Rule) => ({
  urn: urnOf('rule', rule.id),
  ...latestOf(rule),
  status: rule.draft ? 'DRAFT' : 'PUBLISHED',
  conditionUrns: conditionUrnsOf(rule),
  published: rule.published,
  createdAt: rule.createdAt,
  updatedAt: rule.updatedAt,
  publishedAt: rule.publishedAt,
});

/** A rule that was read can be sent back as it is. */
const body = z.preprocess((given) => {
  if (typeof given !== 'object' || given === null || !('urn' in given)) return given;
  const { urn, status, conditionUrns, published, createdAt, updatedAt, publishedAt, ...definition } =
    given as ReturnType<typeof shown>;
  return definition;
}, ruleDefinition);

function refuseFaults(rule: RuleDefinition, { misfits: [misfit], problems: [problem] }: RuleTest): void {
  if (misfit) {
    const field = [misfit.part, misfit.row ?? [], misfit.name].flat().join('.');
    throw new AssayError('invalid_input', `${field}: ${misfit.message}`);
  }
  if (problem) {
    const { name } = rule[problem.part][problem.index]!;
    throw new AssayError('conflict', `${problem.part}.${problem.index} (${name}) does not compile. ${problem.message}`);
  }
}

const resultOf = (conditionUrns: string[], { outcome, condition, result, message, outputs }: RowResult) => ({
  outcome,
  conditionUrn: condition === null ? null : conditionUrns[condition],
  dimensionResultUrn: result && resultUrns[result],
  result,
  message,
  outputs,
});

function routes(app: App, hide: boolean): void {
  readBodies(app);
  const route = routesUnder('Rules', { hide });

  app.get('/rules', route('read', "List the workspace's rules"), async ({ call }) => ({
    data: (await call('rules.list', {})).map(shown),
  }));

  app.post('/rules', route('rules:write', 'Create a draft', { body }), async ({ call, body }, reply) =>
    reply.code(201).send(shown(await call('rules.save', { definition: body }))),
  );

  app.get('/rules/:ruleUrn', route('read', 'Read a rule', { params }), async ({ call, params }) =>
    shown(await call('rules.get', idIn(params))),
  );

  const replace = route('rules:write', "Replace a rule's draft", { params, body });
  app.put('/rules/:ruleUrn', replace, async ({ call, params, body }) =>
    shown(await call('rules.save', { ...idIn(params), definition: body })),
  );

  const remove = route('rules:write', 'Delete a rule', { params });
  app.delete('/rules/:ruleUrn', remove, async ({ call, params }, reply) => {
    await call('rules.delete', idIn(params));
    return reply.code(204).send();
  });

  const publish = route('rules:write', "Publish a rule's draft", { params, querystring: forcing });
  app.post('/rules/:ruleUrn/publish', publish, async ({ call, params, query }) =>
    shown(await call('rules.publish', { ...idIn(params), ...query })),
  );

  const testing = route('read', 'Test the draft, or else the published rule', { params, body: sampleBody });
  app.post('/rules/:ruleUrn/test', testing, async ({ call, params, body }) => {
    const rule = await call('rules.get', idIn(params));
    const test = await call('rules.test', { rule: latestOf(rule), ...body, strictTypes: true });
    refuseFaults(latestOf(rule), test);
    const conditionUrns = conditionUrnsOf(rule);
    return { results: test.results.map((result) => resultOf(conditionUrns, result)) };
  });
}

/** Ataccama's API for testing rules, with what it takes to make them. */
export async function ataccama(app: App): Promise<void> {
  await addRoutes(app, (own) => routes(own, false), '/data-quality/v1');
  await addRoutes(app, (own) => routes(own, true), '/api/data-quality/v1');
}
