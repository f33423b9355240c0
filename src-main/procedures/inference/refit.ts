import type { Session } from '../../engine/sql/session';
import type { StoredVersion } from '../../workspace/datasets';
import { notify } from '../activity/notify';
import type { Context } from '../context';
import { CheckRevision, isAsInferred } from './check-revision';
import { inferChecks, tryOn } from './handlers';

/** The rules that judge how values are written. A step that rewrites dates leaves their range as it was. */
const formatRules = new Set(['matchesPattern', 'expectedValues']);

/**
 * After a change of steps, infers again the accepted checks that describe a format which those steps replaced, such as
 * the pattern of dates that are now ISO. One that failed already only gets a suggestion, so that no bad value becomes
 * expected. `before` must be of the same delivery as the version in use.
 */
export async function refitChecks(context: Context, session: Session, datasetId: string, before: StoredVersion) {
  const dataset = context.datasets.get(datasetId);
  const checks = context.checks
    .activeFor(datasetId)
    .filter(isAsInferred)
    .filter(({ spec }) => formatRules.has(spec.rule));
  if (checks.length === 0) return;
  const now = await tryOn(context, session, dataset.version, checks);
  if (now.every(({ status }) => status !== 'failed')) return;
  const then = await tryOn(context, session, before, checks);
  const outdated = checks.filter(
    (_, at) => now[at]!.status === 'failed' && now[at]!.countFailed! > then[at]!.countFailed!,
  );
  if (outdated.length === 0) return;

  const level = Math.max(...outdated.map(({ inferred }) => inferred.level));
  const inferred = await inferChecks(context, session, dataset, level, []);
  const trials = new Map(outdated.map((check) => [check.id, then[checks.indexOf(check)]!.status]));
  // At level 0, a check with no successor is archived.
  const revision = new CheckRevision(
    context,
    datasetId,
    { inferred, trials, isWhole: true },
    { level: 0, asDraft: false },
  );
  await context.checks.revise(datasetId, (stored) => revision.ofTried(stored));
  context.announce({ type: 'checks', datasetId });
  const archived = revision.changes.flatMap(({ action, title }) => (action === 'archived' ? title : []));
  if (archived.length === 0) return;
  const title = `${dataset.name}: checks of the earlier format were archived`;
  await notify(context, { title, message: archived.join('; '), datasetId });
}
