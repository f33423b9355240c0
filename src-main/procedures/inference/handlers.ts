import { countUnreadLines } from '@shared/import/import';
import type { Job } from '@shared/activity/job';
import type { TableResult } from '@shared/operations/operation';
import { inference } from '@shared/inference/procedures';
import type { Recipe } from '@shared/recipes/recipe';
import { formatShare } from '@shared/wording';
import { confirm, identityOf, propose, tryChecks, type Inferred } from '../../engine/inference/infer';
import type { RelatedDataset } from '../../engine/inference/proposal';
import { inParallel } from '../../engine/in-parallel';
import type { Progress, Session } from '../../engine/sql/session';
import type { Work } from '../../jobs/queue';
import type { StoredCheck } from '../../workspace/checks';
import type { StoredDataset, StoredVersion } from '../../workspace/datasets';
import { ruleBookOf, withCheckContext } from '../checks/analysis';
import { CheckRevision, isAsInferred, isSameCheck, type Inferences, type RevisionOptions } from './check-revision';
import type { Context } from '../context';
import { family } from '../family';

/** The datasets that others may be related to, which matters from level 4. */
export function neighboursOf({ datasets, results }: Context, ids: string[], level: number): Promise<RelatedDataset[]> {
  return inParallel(level < 4 ? [] : ids.flatMap((id) => datasets.find(id) ?? []), 4, async ({ name, version }) => ({
    name,
    profile: await results.profileOf(version),
  }));
}

/** The checks that a version of a dataset suggests. */
export async function inferChecks(
  context: Context,
  session: Session,
  { name, version }: StoredDataset,
  level: number,
  related: RelatedDataset[],
  progress?: Progress,
): Promise<Inferred[]> {
  const others = related.filter((other) => other.name !== name);
  const now = Date.parse(context.now());
  const countSourceRows = version.portion?.countSourceRows;
  const candidates = await context.tables.use(version, (table, profile) =>
    propose({ session, table, countSourceRows, profile, name, related: others, now }, level),
  );
  const specs = candidates.map(({ spec }) => spec);
  return withCheckContext(context, session, version, ruleBookOf(context), specs, (checkContext, table) =>
    confirm(checkContext, table, candidates, progress),
  );
}

/** Runs checks on a version, and stores nothing. */
export function tryOn(context: Context, session: Session, version: StoredVersion, checks: StoredCheck[]) {
  const specs = checks.map(({ spec }) => spec);
  return withCheckContext(context, session, version, ruleBookOf(context), specs, (checking, table) =>
    tryChecks(checking, table, specs),
  );
}

/** Tries the active checks that inference could change. One that was inferred again as it is has just passed. */
async function tryActive(
  context: Context,
  session: Session,
  { id, version }: StoredDataset,
  inferred: Inferred[],
): Promise<Inferences['trials']> {
  const fresh = new Map(inferred.map(({ spec }) => [identityOf(spec), spec]));
  const open = context.checks.activeFor(id).filter((check) => {
    const again = fresh.get(identityOf(check.spec));
    return isAsInferred(check) && !(again && isSameCheck(again, check.spec));
  });
  if (open.length === 0) return new Map();
  const results = await tryOn(context, session, version, open);
  return new Map(open.map((check, index) => [check.id, results[index]!.status]));
}

/** Infers checks from the version in use, and revises those that were inferred before. */
export async function synchronise(
  context: Context,
  { session, signal, stage }: Work,
  datasetId: string,
  neighbours: RelatedDataset[],
  options: RevisionOptions,
): Promise<Pick<TableResult, 'checksSynchronised' | 'checkChanges'>> {
  const dataset = context.datasets.get(datasetId);
  const { portion, countRows, profileId } = dataset.version;
  const progress = stage('Looking for checks', 1);
  const inferred = await inferChecks(context, session, dataset, options.level, neighbours, progress);
  const trials = options.keepActive ? undefined : await tryActive(context, session, dataset, inferred);
  const { import: report } = await context.results.profileOf({ profileId });
  const isWhole = !portion && countRows > 0 && countUnreadLines(report) === 0;
  signal.throwIfAborted();
  const revision = new CheckRevision(context, datasetId, { inferred, trials, isWhole }, options);
  await context.checks.revise(datasetId, (stored) => revision.of(stored));
  context.announce({ type: 'checks', datasetId });
  return { checksSynchronised: inferred.length, checkChanges: revision.changes };
}

export function startInference(
  context: Context,
  datasetId: string,
  options: RevisionOptions,
  { givesWay = false } = {},
): Promise<Job> {
  const title = `Suggest checks for ${context.datasets.get(datasetId).name}`;
  return context.jobs.add(
    { type: 'inference', title, datasetId, requestedBy: context.user },
    async (work) => {
      const ids = context.datasets.list().map(({ id }) => id);
      await synchronise(context, work, datasetId, await neighboursOf(context, ids, options.level), options);
    },
    { givesWay },
  );
}

export default family(inference, {
  'inference.run': ({ datasetId, ...options }, context) => startInference(context, datasetId, options),

  async 'inference.recipe'({ datasetIds, level }, context) {
    const session = context.database.background();
    const neighbours = await neighboursOf(context, datasetIds, level);
    const found = await inParallel(datasetIds, 2, async (id): Promise<Recipe['checks']> => {
      const dataset = context.datasets.get(id);
      const inferred = await inferChecks(context, session, dataset, level, neighbours);
      return inferred.map(({ spec, reason, passRate }) => ({
        ...spec,
        ...(datasetIds.length > 1 || spec.params.dataset ? { dataset: dataset.name } : {}),
        reason: passRate < 1 ? `${reason} ${formatShare(passRate)} of the rows pass.` : reason,
      }));
    });
    const first = context.datasets.get(datasetIds[0]!).version;
    return { import: first.settings, columns: [], rules: [], steps: [], checks: found.flat() };
  },
});
