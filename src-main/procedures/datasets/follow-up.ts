import { defaultLevel } from '@shared/checks/check';
import { toFailure } from '@shared/errors';
import type { Session } from '../../engine/sql/session';
import type { StoredVersion } from '../../workspace/datasets';
import { notify } from '../activity/notify';
import type { Context } from '../context';

/** Does what follows a saved change. The change stands if that fails, so the failure is told to the user, not thrown. */
export async function followUp(
  context: Context,
  datasetId: string,
  what: string,
  work: () => Promise<unknown>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { message } = toFailure(error, 'Following up a change to a dataset');
    const name = context.datasets.find(datasetId)?.name;
    if (name !== undefined) await notify(context, { title: `${name}: ${what}`, message, datasetId });
  }
}

/** Queues a run of the checks that apply to a dataset, if there are any. */
export function recheck(context: Context, datasetId: string, { givesWay = false } = {}): Promise<void> {
  return followUp(context, datasetId, 'its checks did not start', async () => {
    if (context.checks.activeFor(datasetId).length === 0) return;
    const { startAnalysis } = await import('../checks/analysis');
    await startAnalysis(context, datasetId, { notifies: true, givesWay });
  });
}

/** Gives inferred checks the formats that the steps now write. `before` was in use, and is of the same delivery. */
export function refit(context: Context, session: Session, datasetId: string, before?: StoredVersion): Promise<void> {
  return followUp(context, datasetId, 'its inferred checks may expect an earlier format', async () => {
    const { version, misfit } = context.datasets.get(datasetId);
    if (misfit || (before ? version.id === before.id : !version.step) || context.checks.of(datasetId).length === 0)
      return;
    const { refitChecks } = await import('../inference/refit');
    await refitChecks(context, session, datasetId, before);
  });
}

/** Queues a search for checks to suggest. A temporary workspace has nobody to suggest them to. */
export async function suggest(context: Context, datasetId: string): Promise<void> {
  if (!context.durable) return;
  await followUp(context, datasetId, 'no checks could be suggested', async () => {
    const { startInference } = await import('../inference/handlers');
    const options = { level: defaultLevel, asDraft: true, keepActive: true };
    await startInference(context, datasetId, options, { givesWay: true });
  });
}
