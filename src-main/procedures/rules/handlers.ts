import { AssayError } from '@shared/errors';
import { rules, type Breakage } from '@shared/rules/procedures';
import type { Profile } from '@shared/columns/profile';
import type { Rule } from '@shared/rules/rule';
import { indexesOf } from '@shared/columns/names';
import { listed } from '../../engine/rules/built-in';
import { formulaOver } from '../../engine/rules/column-formula';
import { checkPublishable } from '../../engine/rules/publishable';
import { isBuiltInName } from '../../engine/rules/rule-book';
import { testRule } from '../../engine/rules/sample';
import type { KnownReadings } from '../../engine/rules/sample-table';
import { withinTimeLimit } from '../../engine/rules/time-limit';
import { ExpressionError } from '../../engine/sql/expression';
import type { Session } from '../../engine/sql/session';
import type { RuleChange } from '../../workspace/rules';
import { ruleBookOf } from '../checks/analysis';
import { breakagesOf } from './breakages';
import type { Context } from '../context';
import { family } from '../family';
import { keepPipelinesRunning } from '../pipelines/pipeline-steps';
import { startUpdate } from '../steps/update';

const profileOf = ({ datasets, results }: Context, datasetId: string) =>
  results.profileOf(datasets.get(datasetId).version);

function readingsIn(profile: Profile, columns: Record<string, string>): KnownReadings {
  const indexes = indexesOf(profile, Object.values(columns));
  return new Map(Object.keys(columns).map((input, place) => [input, profile.variables[indexes[place]!]!]));
}

/** Work on sample rows has a time limit, and gives way to the next in their slot. */
async function withinSlot<T>(
  { database, slots }: Context,
  slot: string | undefined,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const stop = new AbortController();
  if (slot !== undefined) {
    slots.get(slot)?.abort(new AssayError('cancelled', 'A newer test took its place.'));
    slots.set(slot, stop);
  }
  try {
    return await withinTimeLimit(database.interactive(stop.signal), work);
  } finally {
    if (slot !== undefined && slots.get(slot) === stop) slots.delete(slot);
  }
}

async function save(context: Context, ruleId: string | undefined, change: RuleChange): Promise<Rule> {
  const rule = await context.rules.save(ruleId, context.now(), change);
  context.announce({ type: 'rules' });
  return rule;
}

/** A pipeline that is stopped is no reason to refuse, since it says what is wrong when it is started. */
function refuseToBreak({ name }: Rule, breakages: Breakage[], force: boolean): void {
  const running = breakages.find(({ pipeline }) => pipeline?.running);
  if (running)
    throw new AssayError(
      'conflict',
      `The running pipeline ${running.pipeline!.name} uses ${name}. Stop it first. The new form does not fit its step: ${running.message}`,
    );
  if (force || breakages.every(({ pipeline }) => pipeline)) return;
  const named = breakages.slice(0, 10).map(({ title, message }) => `${title}: ${message}`);
  const more = breakages.length > named.length ? ` So would ${breakages.length - named.length} more.` : '';
  throw new AssayError(
    'conflict',
    `These would stop working. ${named.join(' ')}${more} Publish with force, and then edit them.`,
  );
}

export default family(rules, {
  'rules.catalog': (_, context) => ruleBookOf(context).summaries((name) => context.rules.named(name)?.id ?? null),

  async 'rules.enable'({ name, enabled }, context) {
    if (!enabled) keepPipelinesRunning(context, name);
    await context.rules.enable(ruleBookOf(context).get({ rule: name }).name, enabled);
    context.announce({ type: 'rules' });
  },

  'rules.list': (_, { rules }) => rules.list(),
  'rules.get': ({ ruleId }, { rules }) => rules.get(ruleId),

  'rules.save'({ ruleId, definition: draft }, context) {
    if (isBuiltInName(draft.name)) throw new AssayError('conflict', `There is a built-in rule named ${draft.name}.`);
    return save(context, ruleId, () => ({ draft }));
  },

  'rules.breakages': ({ ruleId }, context) => breakagesOf(context, context.rules.get(ruleId)),

  async 'rules.publish'({ ruleId, force }, context) {
    const rule = context.rules.get(ruleId);
    const published = rule.draft;
    if (!published) return rule;
    await withinSlot(context, undefined, (session) => checkPublishable(session, context.now(), published));
    refuseToBreak(rule, await breakagesOf(context, rule), force);
    // An edit that was saved meanwhile stays a draft.
    const isPublished = (current?: Rule) => JSON.stringify(current?.draft) === JSON.stringify(published);
    const saved = await save(context, ruleId, (now) => (isPublished(now) ? { published, draft: null } : { published }));
    for (const id of context.steps.datasetsUsing(saved.name)) await startUpdate(context, id, 'Run the steps of', {});
    return saved;
  },

  'rules.discardDraft'({ ruleId }, context) {
    const { name, published } = context.rules.get(ruleId);
    if (!published) throw new AssayError('conflict', `${name} has never been published. Delete it instead.`);
    return save(context, ruleId, () => ({ draft: null }));
  },

  async 'rules.delete'({ ruleId }, { checks, datasets, rules, steps, announce }) {
    const { name } = rules.get(ruleId);
    const users = checks
      .using(name)
      .flatMap(({ status, datasetId }) => (status !== 'archived' && datasetId ? [datasets.get(datasetId).name] : []));
    if (users.length > 0)
      throw new AssayError(
        'conflict',
        `${name} is used by checks of ${listed([...new Set(users)])}. Delete or archive those first.`,
      );
    const cleansed = steps.datasetsUsing(name).map((id) => datasets.get(id).name);
    if (cleansed.length > 0)
      throw new AssayError('conflict', `${name} is used by steps of ${listed(cleansed)}. Remove those first.`);
    await rules.delete(ruleId);
    announce({ type: 'rules' });
  },

  async 'rules.test'({ rule, like, slot, ...sample }, context) {
    const tested = typeof rule === 'string' ? ruleBookOf(context).get({ rule }) : rule;
    const readings = like && readingsIn(await profileOf(context, like.datasetId), like.columns);
    return withinSlot(context, slot, (session) => testRule(session, context.now(), tested, sample, readings));
  },

  async 'rules.checkExpression'({ datasetId, expression, gives }, context) {
    try {
      await formulaOver(context.database.interactive(), await profileOf(context, datasetId), expression, gives);
      return null;
    } catch (error) {
      if (error instanceof ExpressionError) return error.problem;
      throw error;
    }
  },
});
