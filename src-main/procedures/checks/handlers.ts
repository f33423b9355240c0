import { randomUUID } from 'node:crypto';
import type { Check, CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { checks } from '@shared/checks/procedures';
import { notRun } from '@shared/checks/verdict';
import { validateChecks } from '../../engine/rules/compile';
import { isCustom, paramsOf, type RuleBook } from '../../engine/rules/rule-book';
import { suggestCleansers } from '../../engine/inference/cleansers';
import type { StoredCheck } from '../../workspace/checks';
import { ruleBookOf, startAnalysis, withCheckContext } from './analysis';
import type { Context } from '../context';
import { family } from '../family';
import { verdictOn } from './verdicts';

const titled = (book: RuleBook, check: StoredCheck): Check => ({ ...check, title: book.titleOf(check.spec) });

/** Refuses a check that could not run. For every import, that is any but a file-level rule. */
async function validated(
  context: Context,
  book: RuleBook,
  datasetId: string | null,
  specs: CheckSpec[],
): Promise<CheckSpec[]> {
  if (datasetId === null) {
    return specs.map((given) => {
      const spec = { ...given, fileLevel: true };
      const rule = book.boundBy(spec);
      if (!isCustom(rule)) paramsOf(rule, spec.params);
      return spec;
    });
  }
  const { version } = context.datasets.get(datasetId);
  await withCheckContext(context, context.database.interactive(), version, book, specs, (checkContext, table) =>
    validateChecks(checkContext, table, specs),
  );
  return specs;
}

export function newChecks(
  { now }: Context,
  datasetId: string | null,
  specs: CheckSpec[],
  status: Check['status'],
): StoredCheck[] {
  return specs.map((spec) => ({ id: randomUUID(), datasetId, spec, status, createdAt: now(), updatedAt: now() }));
}

/** A suggested change that has been made active takes the place of the check that it was for. */
function withChangesAccepted(stored: StoredCheck[]): StoredCheck[] {
  const changedBy = ({ status, inferred }: StoredCheck) =>
    status === 'active' ? inferred?.replaces?.checkId : undefined;
  const replaced = new Set(stored.map(changedBy));
  return stored
    .filter(({ id }) => !replaced.has(id))
    .map((check) => (changedBy(check) ? { ...check, inferred: { ...check.inferred!, replaces: undefined } } : check));
}

/** Changes them all in one save, or none. */
async function changeChecks(
  { checks, announce, now }: Context,
  datasetId: string | null,
  checkIds: string[],
  { spec, status }: Partial<StoredCheck>,
): Promise<void> {
  const chosen = new Set(checkIds);
  const changed = ({ inferred, ...check }: StoredCheck): StoredCheck => ({
    ...check,
    spec: spec ?? check.spec,
    status: status ?? check.status,
    inferred: inferred && { ...inferred, edited: inferred.edited || Boolean(spec), outOfLevel: false },
    updatedAt: now(),
  });
  await checks.revise(datasetId, (stored) => {
    if (stored.filter(({ id }) => chosen.has(id)).length < chosen.size)
      throw new AssayError('not_found', 'One of those checks no longer exists, so none was changed.');
    return withChangesAccepted(stored.map((check) => (chosen.has(check.id) ? changed(check) : check)));
  });
  announce({ type: 'checks', datasetId });
}

export default family(checks, {
  'checks.list'({ datasetId }, context) {
    if (datasetId !== null) context.datasets.get(datasetId);
    const book = ruleBookOf(context);
    return context.checks.of(datasetId).map((check) => titled(book, check));
  },

  async 'checks.suggestions'({ datasetId, all }, context) {
    const profile = await context.results.profileOf(context.datasets.get(datasetId).version);
    const keyOf = ({ rule, columns }: CheckSpec) => JSON.stringify([rule, columns]).toLowerCase();
    const known = new Set(all ? [] : context.checks.of(datasetId).map(({ spec }) => keyOf(spec)));
    return suggestCleansers(profile, ruleBookOf(context)).filter(({ spec }) => !known.has(keyOf(spec)));
  },

  async 'checks.add'({ datasetId, specs, status }, context) {
    const book = ruleBookOf(context);
    const added = newChecks(context, datasetId, await validated(context, book, datasetId, specs), status);
    await context.checks.add(added);
    context.announce({ type: 'checks', datasetId });
    return added.map((check) => titled(book, check));
  },

  async 'checks.update'({ checkId, spec: given, status }, context) {
    const { datasetId } = context.checks.get(checkId);
    const book = ruleBookOf(context);
    const [spec] = given ? await validated(context, book, datasetId, [given]) : [];
    await changeChecks(context, datasetId, [checkId], { spec, status });
    return titled(book, context.checks.get(checkId));
  },

  'checks.setStatus': ({ datasetId, checkIds, status }, context) =>
    changeChecks(context, datasetId, checkIds, { status }),

  async 'checks.delete'({ checkId }, { checks, announce }) {
    const { datasetId } = checks.get(checkId);
    await checks.delete(checkId);
    announce({ type: 'checks', datasetId });
  },

  'analyses.run'({ datasetId, specs, automatic }, context) {
    const { name } = context.datasets.get(datasetId);
    if (!specs && !automatic && context.checks.activeFor(datasetId).length === 0)
      throw new AssayError('invalid_input', `${name} has no active checks to run.`);
    return startAnalysis(context, datasetId, { specs, notifies: automatic });
  },

  async 'analyses.latest'({ datasetId, everyImport }, context) {
    const { version } = context.datasets.get(datasetId);
    const [latest] = context.analyses.list(datasetId, 1, true);
    if (!latest) return null;
    const checks = (await context.analyses.get(latest.id)).checks.filter((check) => check.everyImport === everyImport);
    const isCurrent = latest.versionId === version.id;
    return { checks, verdict: isCurrent ? await verdictOn(context, [{ datasetId, version, checks }]) : notRun };
  },

  'analyses.list': ({ datasetId, limit }, { analyses, datasets }) => analyses.list(datasets.get(datasetId).id, limit),

  'analyses.get': ({ analysisId }, { analyses }) => analyses.get(analysisId),

  async 'analyses.delete'({ analysisId }, { analyses, announce }) {
    const { datasetId } = await analyses.get(analysisId);
    await analyses.delete(analysisId);
    announce({ type: 'dataset', datasetId });
  },
});
