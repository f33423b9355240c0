import { isDeepStrictEqual } from 'node:util';
import type { Job } from '@shared/job';
import { inference } from '@shared/procedures/inference';
import type { Profile } from '@shared/profile';
import type { Recipe } from '@shared/recipe';
import { formatShare } from '@shared/wording';
import { confirm, keyOf, propose, type Inferred } from '../engine/inference/infer';
import type { Neighbour } from '../engine/inference/subject';
import { inParallel } from '../engine/in-parallel';
import type { Progress, Session } from '../engine/sql/session';
import type { StoredCheck } from '../workspace/checks';
import { ruleBookOf, useSetting } from './analysis';
import { newChecks } from './checks';
import type { Context } from './context';
import { family } from './family';

/** The datasets that others may be related to, which matters from level 4. */
export function neighboursOf({ datasets, results }: Context, ids: string[], level: number): Promise<Neighbour[]> {
  return inParallel(level < 4 ? [] : ids.flatMap((id) => datasets.find(id) ?? []), 4, async ({ name, version }) => ({
    name,
    profile: await results.get<Profile>(version.profileId),
  }));
}

/** The checks that the version in use suggests. */
export async function inferChecks(
  context: Context,
  session: Session,
  datasetId: string,
  level: number,
  related: Neighbour[],
  progress?: Progress,
): Promise<Inferred[]> {
  const { datasets, tables } = context;
  const { name, version } = datasets.get(datasetId);
  const neighbours = related.filter((other) => other.name !== name);
  const now = Date.parse(context.now());
  const candidates = await tables.use(version, (table, profile) =>
    propose({ session, table, profile, name, neighbours, now }, level),
  );
  const specs = candidates.map(({ spec }) => spec);
  return useSetting(context, session, version, ruleBookOf(context), specs, (setting, table) =>
    confirm(setting, table, candidates, progress),
  );
}

export interface Synchronising {
  level: number;
  /** New checks arrive as suggestions, not as active checks. */
  asDraft: boolean;
  /** Active checks keep their limits, so that a faulty delivery cannot teach them to accept it. */
  keepActive?: boolean;
}

/**
 * Brings a dataset's inferred checks in line with what was just inferred, and returns how many those are. What the user
 * wrote, edited or dismissed is left alone.
 */
export async function synchronise(
  context: Context,
  datasetId: string,
  inferred: Inferred[],
  { level, asDraft, keepActive }: Synchronising,
): Promise<number> {
  await context.checks.revise(datasetId, (stored) => {
    const fresh = new Map(inferred.map((each) => [keyOf(each.spec), each]));
    const revised = stored.flatMap((check): StoredCheck[] => {
      const key = check.inferred?.key ?? keyOf(check.spec);
      const { spec, ...found } = fresh.get(key) ?? {};
      fresh.delete(key);
      const { inferred: origin, status } = check;
      if (
        !origin ||
        origin.edited ||
        (status === 'archived' && !origin.outOfLevel) ||
        (status !== 'draft' && keepActive)
      )
        return [check];
      if (spec) {
        const updatedAt = isDeepStrictEqual(spec, check.spec) ? check.updatedAt : context.now();
        const revived =
          status === 'archived' ? (asDraft ? 'draft' : 'active') : status === 'draft' && !asDraft ? 'active' : status;
        return [{ ...check, spec, status: revived, updatedAt, inferred: { ...origin, ...found, outOfLevel: false } }];
      }
      if (origin.level <= level) return status === 'draft' ? [] : [check];
      if (origin.foundAnomaly || keepActive) return [check];
      return [{ ...check, status: 'archived', updatedAt: context.now(), inferred: { ...origin, outOfLevel: true } }];
    });
    const added = [...fresh].map(([key, { spec, ...found }]) => ({
      ...newChecks(context, datasetId, [spec], asDraft ? 'draft' : 'active')[0]!,
      inferred: { ...found, key, edited: false, foundAnomaly: false, outOfLevel: false },
    }));
    return [...revised, ...added];
  });
  context.announce({ type: 'checks', datasetId });
  return inferred.length;
}

export function startInference(
  context: Context,
  datasetId: string,
  options: Synchronising,
  { givesWay = false } = {},
): Promise<Job> {
  const title = `Suggest checks for ${context.datasets.get(datasetId).name}`;
  return context.jobs.add(
    { type: 'inference', title, datasetId, requestedBy: context.user },
    async ({ session, signal, step }) => {
      const ids = context.datasets.list().map(({ id }) => id);
      const neighbours = await neighboursOf(context, ids, options.level);
      const progress = step('Looking for checks', 1);
      const inferred = await inferChecks(context, session, datasetId, options.level, neighbours, progress);
      signal.throwIfAborted();
      await synchronise(context, datasetId, inferred, options);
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
      const dataset = context.datasets.get(id).name;
      const inferred = await inferChecks(context, session, id, level, neighbours);
      return inferred.map(({ spec, reason, passRate }) => ({
        ...spec,
        ...(datasetIds.length > 1 || spec.params.dataset ? { dataset } : {}),
        reason: passRate < 1 ? `${reason} ${formatShare(passRate)} of the rows pass.` : reason,
      }));
    });
    const first = context.datasets.get(datasetIds[0]!).version;
    return { import: first.settings, columns: [], rules: [], checks: found.flat() };
  },
});
