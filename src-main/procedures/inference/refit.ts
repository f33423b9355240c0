import type { CheckResult } from '@shared/checks/analysis';
import type { Profile } from '@shared/columns/profile';
import { isDeepStrictEqual } from 'node:util';
import { judgesFormat, proposeAgain } from '../../engine/inference/refit';
import type { Session } from '../../engine/sql/session';
import type { StoredCheck } from '../../workspace/checks';
import type { StoredVersion } from '../../workspace/datasets';
import { notify } from '../activity/notify';
import { ruleBookOf } from '../checks/analysis';
import type { Context } from '../context';
import { isAsInferred } from './check-revision';
import { tryOn } from './handlers';

/** The inferred checks of a format that now fail in more rows than in the version `before`. */
async function brokenChecks(context: Context, session: Session, datasetId: string, before: StoredVersion) {
  const { version } = context.datasets.get(datasetId);
  const [was, is] = await Array.fromAsync([before, version], async ({ profileId }) => {
    const { variables } = await context.results.get<Profile>(profileId);
    return new Map(variables.map((variable) => [variable.name, variable]));
  });
  const checks = context.checks
    .of(datasetId)
    .filter(isAsInferred)
    .filter(({ status, spec }) => status !== 'archived' && judgesFormat(spec))
    .filter(({ spec }) => !isDeepStrictEqual(was!.get(spec.columns[0]!), is!.get(spec.columns[0]!)));
  const isFailing = ({ status }: CheckResult) => status === 'failed';
  const now = checks.length > 0 ? await tryOn(context, session, version, checks) : [];
  if (!now.some(isFailing)) return [];
  const then = await tryOn(context, session, before, checks);
  return checks.flatMap((check, at) => {
    if (!isFailing(now[at]!) || now[at]!.countFailed! <= (then[at]!.countFailed ?? 0)) return [];
    const failsMost = now[at]!.countFailed! > (version.countRows - is!.get(check.spec.columns[0]!)!.countMissing) / 2;
    // A new list for one that failed already would take in the bad values. A new pattern leaves out the rare ones.
    return !isFailing(then[at]!) || (failsMost && check.spec.rule === 'matchesPattern') ? { check, failsMost } : [];
  });
}

/**
 * After a change of steps, gives inferred checks the format that the steps now write, such as the pattern of ISO dates.
 * One that fails most rows, and has no new format, is archived. `before` is the version of the same delivery that was in use.
 */
export async function refitChecks(context: Context, session: Session, datasetId: string, before: StoredVersion) {
  const broken = await brokenChecks(context, session, datasetId, before);
  if (broken.length === 0) return;
  const { name, version } = context.datasets.get(datasetId);
  const specs = broken.map(({ check }) => check.spec);
  const updatedAt = context.now();
  const proposals = await context.tables.use(version, (table, profile) =>
    proposeAgain({ session, table, profile, name, related: [], now: Date.parse(updatedAt) }, specs),
  );
  const revised = new Map<string | undefined, StoredCheck>();
  for (const [at, { check, failsMost }] of broken.entries()) {
    const { params, reason } = proposals[at] ?? {};
    if (params && reason && !isDeepStrictEqual(params, check.spec.params)) {
      const spec = { ...check.spec, params };
      revised.set(check.id, { ...check, spec, updatedAt, inferred: { ...check.inferred, reason } });
    } else if (failsMost) {
      const inferred = { ...check.inferred, outOfLevel: true };
      revised.set(check.id, { ...check, status: 'archived', updatedAt, inferred });
    }
  }
  await context.checks.revise(datasetId, (stored) =>
    stored.flatMap((check) => {
      if (!isAsInferred(check)) return check;
      return revised.has(check.inferred.replaces?.checkId) ? [] : (revised.get(check.id) ?? check);
    }),
  );
  context.announce({ type: 'checks', datasetId });

  const told = broken.flatMap(({ check: { id, status, spec } }) => {
    if (status !== 'active' || !revised.has(id)) return [];
    const outcome = revised.get(id)!.status === 'archived' ? 'was archived' : 'now has the new format';
    return `“${ruleBookOf(context).titleOf(spec)}” ${outcome}.`;
  });
  const title = `${name}: steps changed a format that checks expected`;
  if (told.length > 0) await notify(context, { title, message: told.join(' '), datasetId });
}
