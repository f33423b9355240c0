import type { Job, JobResult } from '@shared/activity/job';
import { notify, notifyFailure, notifyWithAction } from '../components/notify';
import { call } from '../transport';
import { completion } from './jobs';

export const switchVersion = (datasetId: string, versionId: string): void =>
  void call('datasets.useDelivery', { datasetId, versionId }).then(completion).catch(notifyFailure);

/** Follows a job that may make a version from the one in use. `describe` gives null if it changed nothing. */
export async function followChange(job: Job, describe: (result: JobResult) => string | null): Promise<void> {
  const { datasetId, result } = await completion(job);
  const change = describe(result);
  if (!change || !datasetId) return notify('Nothing had to change, so there is no new version.');
  const { number } = (await call('datasets.get', { datasetId })).version;
  notifyWithAction({
    message: `${change} This is version ${number}.`,
    action: 'Undo',
    onAction: () => void call('steps.remove', { datasetId, stepIds: result.stepIds! }).catch(notifyFailure),
  });
}
