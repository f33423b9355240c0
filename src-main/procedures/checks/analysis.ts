import { randomUUID } from 'node:crypto';
import type { Analysis, CheckResult } from '@shared/checks/analysis';
import { datasetsNamedBy, type CheckSpec } from '@shared/checks/check';
import type { Job } from '@shared/activity/job';
import type { Profile } from '@shared/columns/profile';
import type { RuleDefinition } from '@shared/rules/rule';
import { scoresOf } from '@shared/checks/scores';
import { isAlarming } from '@shared/checks/verdict';
import { formatScore } from '@shared/wording';
import { analyse, oneOff, type CheckRequest } from '../../engine/rules/analyse';
import { listed } from '../../engine/rules/built-in';
import { countFailing } from '../../engine/rules/row-results';
import { isCustom, plainTitleOf, RuleBook } from '../../engine/rules/rule-book';
import type { CheckContext, CheckedTable } from '../../engine/rules/scan-plan';
import type { Session } from '../../engine/sql/session';
import type { Work } from '../../jobs/queue';
import type { StoredCheck } from '../../workspace/checks';
import type { StoredVersion } from '../../workspace/datasets';
import type { Context } from '../context';
import { notify } from '../activity/notify';
import { basisOf, verdictOn } from './verdicts';

/** The published rules, with `more` in place of those of the same names. */
export const ruleBookOf = ({ rules }: Context, more: RuleDefinition[] = []): RuleBook =>
  new RuleBook([...rules.list().flatMap(({ published }) => published ?? []), ...more], rules.disabled());

/** Opens a version's table, and those of the other datasets that some checks name, for as long as `work` takes. */
export function withCheckContext<T>(
  context: Context,
  session: Session,
  version: StoredVersion,
  book: RuleBook,
  specs: CheckSpec[],
  work: (checkContext: CheckContext, table: CheckedTable & { profile: Profile }) => Promise<T>,
): Promise<T> {
  const datasets = new Map<string, CheckedTable>();
  const open = ([name, ...rest]: string[]): Promise<T> => {
    if (name === undefined)
      return context.tables.use(version, (table, profile) =>
        work(
          { session, now: context.now(), datasets, book },
          { ...table, profile, countSourceRows: version.portion?.countSourceRows },
        ),
      );
    const other = context.datasets.named(name);
    if (!other) return open(rest);
    return context.tables.use(other.version, (table) => {
      datasets.set(name.toLowerCase(), table);
      return open(rest);
    });
  };
  return open([...new Set(specs.flatMap(datasetsNamedBy))]);
}

async function notifyOfFailures(
  context: Context,
  { datasetId, versionId, checks, verdict, dqScore, qualityScore }: Analysis,
): Promise<void> {
  if (!isAlarming(verdict)) return;
  const failed = checks.filter(({ status, severity }) => status === 'failed' && severity === 'error');
  const outcome =
    failed.length === 0
      ? 'could not be checked'
      : `failed ${failed.length === 1 ? 'a check' : `${failed.length} checks`}`;
  const sentences = [
    verdict.obstacle && verdict.reason,
    failed.length > 0 &&
      `Failed: ${listed(failed.map(plainTitleOf), 'and', 10)}. Score ${formatScore(dqScore ?? 0)}, quality score ${qualityScore}.`,
  ];
  const title = `${context.datasets.get(datasetId).name} ${outcome}`;
  const message = sentences.filter(Boolean).join(' ');
  // Each change of steps runs the checks again, and the same outcome for the same delivery is no news.
  const { createdAt } = context.datasets.deliveryOf(context.datasets.version(versionId));
  const told = context.notifications
    .list()
    .filter((each) => each.datasetId === datasetId && each.createdAt > createdAt);
  if (!told.some((each) => each.title === title && each.message === message))
    await notify(context, { title, message, datasetId });
}

async function noteAnomalies(context: Context, { datasetId, checks }: Analysis): Promise<void> {
  const failed = new Set(checks.flatMap(({ status, checkId }) => (status === 'failed' ? [checkId] : [])));
  const isFirst = ({ id, inferred }: StoredCheck) => failed.has(id) && inferred?.foundAnomaly === false;
  if (!context.checks.of(datasetId).some(isFirst)) return;
  await context.checks.revise(datasetId, (stored) =>
    stored.map((check) =>
      isFirst(check) ? { ...check, inferred: { ...check.inferred!, foundAnomaly: true } } : check,
    ),
  );
}

export interface Plan {
  /** Without it, the version in use. */
  version?: StoredVersion;
  /** Without them, the file-level rules and the dataset's active checks. */
  specs?: CheckSpec[];
  /** Rules for this run alone. */
  rules?: RuleDefinition[];
  /** Says so if the data fails or cannot be checked, for a run that nobody asked for. */
  notifies?: boolean;
  /** It waits, or stops and starts again, for any other job on the dataset. */
  givesWay?: boolean;
}

/** Runs checks on the version in use, and stores the analysis. */
export async function runAnalysis(
  context: Context,
  { session, stage }: Work,
  datasetId: string,
  plan: Plan,
): Promise<Analysis> {
  const version = plan.version ?? context.datasets.get(datasetId).version;
  const book = ruleBookOf(context, plan.rules);
  const requests: CheckRequest[] =
    plan.specs?.map(oneOff) ??
    context.checks
      .activeFor(datasetId)
      .map(({ id, datasetId: owner, spec }) => ({ spec, checkId: id, everyImport: owner === null }));
  const specs = requests.map(({ spec }) => spec);
  const rules = [...new Set(specs.flatMap((spec) => book.find(spec) ?? []))].filter(isCustom);
  const basis = { ...basisOf(context, version, specs, rules), isOneOff: plan.specs !== undefined };
  const results = await withCheckContext(context, session, version, book, specs, (checkContext, table) =>
    analyse(checkContext, table, requests, stage('Checking', 0.9)),
  );
  stage('Saving', 1);

  const { checks, rows } = results;
  const [countFailingRows, verdict] = await Promise.all([
    countFailing(session, results, version.countRows),
    verdictOn(context, [{ datasetId, version, checks }]),
  ]);
  const countOf = (wanted: CheckResult['status']) => checks.filter(({ status }) => status === wanted).length;
  const analysis: Analysis = {
    id: randomUUID(),
    datasetId,
    versionId: version.id,
    createdAt: context.now(),
    requestedBy: context.user,
    countRows: version.countRows,
    countChecks: {
      passed: countOf('passed'),
      failed: countOf('failed'),
      skipped: countOf('skipped'),
      error: countOf('error'),
    },
    verdict,
    ...scoresOf(checks),
    countFailingRows,
    checks,
    rules,
  };
  await context.analyses.add(session, analysis, basis, rows);
  await noteAnomalies(context, analysis);
  context.announce({ type: 'dataset', datasetId });
  if (plan.notifies) await notifyOfFailures(context, analysis);
  return analysis;
}

export function startAnalysis(context: Context, datasetId: string, plan: Plan = {}): Promise<Job> {
  const title = `Check ${context.datasets.get(datasetId).name}`;
  const job = { type: 'analysis', title, datasetId, requestedBy: context.user, automatic: plan.notifies } as const;
  const run = async (work: Work) => ({ analysisId: (await runAnalysis(context, work, datasetId, plan)).id });
  return context.jobs.add(job, run, plan);
}
