import type { CheckResult } from '@shared/checks/analysis';
import { isDeepStrictEqual } from 'node:util';
import type { Proposal } from '../../engine/inference/proposal';
import { judgesFormat, proposeAgain } from '../../engine/inference/refit';
import type { Session } from '../../engine/sql/session';
import type { StoredCheck } from '../../workspace/checks';
import type { StoredVersion } from '../../workspace/datasets';
import { notify } from '../activity/notify';
import { ruleBookOf } from '../checks/analysis';
import type { Context } from '../context';
import { isAsInferred } from './check-revision';
import { tryOn } from './handlers';

const isFailing = ({ status }: CheckResult) => status === 'failed';

/** What a change of steps did to a check. */
interface Affected {
  check: StoredCheck;
  failsMost: boolean;
}

/** The checks of a format that now fail in more rows than in the version `before`, and those that steps had archived. */
async function affectedChecks(context: Context, session: Session, datasetId: string, before: StoredVersion) {
  const { version } = context.datasets.get(datasetId);
  const [was, is] = await Array.fromAsync([before, version], async (each) => {
    const { variables } = await context.results.profileOf(each);
    return new Map(variables.map((variable) => [variable.name, variable]));
  });
  const checks = context.checks.of(datasetId).filter(({ status, spec, inferred }) => {
    const [column = ''] = spec.columns;
    const isLive = status !== 'archived' || (inferred?.outOfLevel && inferred.statusBeforeSteps);
    return isLive && judgesFormat(spec) && is!.has(column) && !isDeepStrictEqual(was!.get(column), is!.get(column));
  });
  if (checks.length === 0) return [];
  const now = await tryOn(context, session, version, checks);
  const then = now.some(isFailing) ? await tryOn(context, session, before, checks) : now;
  return checks.flatMap((check, at): Affected | [] => {
    const [result, earlier] = [now[at]!, then[at]!];
    const countFilled = version.countRows - is!.get(check.spec.columns[0]!)!.countMissing;
    const isMostlyFailing = (each: CheckResult) => isFailing(each) && each.countFailed! > countFilled / 2;
    const failsMost = isMostlyFailing(result);
    if (check.status === 'archived') return failsMost ? [] : { check, failsMost };
    if (!isFailing(result) || result.countFailed! <= (earlier.countFailed ?? 0) || isMostlyFailing(earlier)) return [];
    // A new list for one that failed already would take in the bad values. A new pattern leaves out the rare ones.
    return !isFailing(earlier) || (failsMost && check.spec.rule === 'matchesPattern') ? { check, failsMost } : [];
  });
}

/** What becomes of a check, if anything, and how the user is told. `proposal` is the format that its column has now. */
function outcomeFor({ check, failsMost }: Affected, proposal?: Proposal): [string, Partial<StoredCheck>?] | undefined {
  if (!isAsInferred(check)) return failsMost ? ['expects the format from before the steps. Edit it'] : undefined;
  const { statusBeforeSteps, ...inferred } = check.inferred;
  if (check.status === 'archived')
    return ['is back', { status: statusBeforeSteps, inferred: { ...inferred, outOfLevel: false } }];
  const { params, reason } = proposal ?? {};
  if (params && reason && !isDeepStrictEqual(params, check.spec.params))
    return ['now has the new format', { spec: { ...check.spec, params }, inferred: { ...inferred, reason } }];
  if (!failsMost) return undefined;
  const archived = { ...inferred, outOfLevel: true, statusBeforeSteps: check.status };
  return ['was archived', { status: 'archived', inferred: archived }];
}

/**
 * Gives inferred checks the format that the steps now write, such as the pattern of ISO dates. One that fails most rows,
 * and has no new format, is archived until it fits again.
 * Without the version `before` the change, the delivery stands in for it.
 */
export async function refitChecks(context: Context, session: Session, datasetId: string, before?: StoredVersion) {
  const { name, version } = context.datasets.get(datasetId);
  const all = await affectedChecks(context, session, datasetId, before ?? context.datasets.deliveryOf(version));
  // Nobody has looked at a new delivery, in which a few failures may be a step's damage.
  const affected = all.filter(({ check, failsMost }) => before || failsMost || check.status === 'archived');
  if (affected.length === 0) return;
  const specs = affected.map(({ check }) => check.spec);
  const updatedAt = context.now();
  const proposals = await context.tables.use(version, (table, profile) =>
    proposeAgain({ session, table, profile, name, related: [], now: Date.parse(updatedAt) }, specs),
  );
  const revised = new Map<string | undefined, StoredCheck>();
  const told: string[] = [];
  for (const [at, { check }] of affected.entries()) {
    const [words, change] = outcomeFor(affected[at]!, proposals[at]) ?? [];
    if (change) revised.set(check.id, { ...check, ...change, updatedAt });
    if (words && [check.status, change?.status].includes('active'))
      told.push(`“${ruleBookOf(context).titleOf(check.spec)}” ${words}.`);
  }
  await context.checks.revise(datasetId, (stored) =>
    stored.flatMap((check) => {
      if (!isAsInferred(check)) return check;
      return revised.has(check.inferred.replaces?.checkId) ? [] : (revised.get(check.id) ?? check);
    }),
  );
  context.announce({ type: 'checks', datasetId });
  const title = `${name}: steps changed a format that checks expected`;
  if (told.length > 0) await notify(context, { title, message: told.join(' '), datasetId });
}
