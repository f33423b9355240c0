import type { Job } from '@shared/activity/job';
import { counted } from '@shared/wording';
import { create } from 'zustand';
import { notify, notifyFailure, notifyWithAction } from '../components/notify';
import { completion } from '../state/jobs';
import { refetch } from '../state/query-client';
import { call } from '../transport';
import { describeEffect } from './wording';

/** Resolves once the window shows what the job did. */
async function follow(datasetId: string, started: Promise<Job>): Promise<Job> {
  const job = await completion(await started);
  await refetch('datasets.get', { datasetId });
  return job;
}

const stepsAmong = async (datasetId: string, stepIds: string[]) =>
  (await call('datasets.get', { datasetId })).steps.filter(({ id }) => stepIds.includes(id));

export const removeSteps = (datasetId: string, stepIds: string[]): Promise<Job> =>
  follow(datasetId, call('steps.remove', { datasetId, stepIds }));

async function undo(datasetId: string, stepIds: string[]): Promise<void> {
  // The panel may have removed some of them since.
  const left = (await stepsAmong(datasetId, stepIds)).map(({ id }) => id);
  if (left.length > 0) await removeSteps(datasetId, left);
}

/** Follows a job that adds steps, says what they did, and offers to remove just those. */
export async function addSteps(datasetId: string, started: Promise<Job>): Promise<void> {
  const { stepIds = [], countChangedCells, countRemoved } = (await follow(datasetId, started)).result;
  const [first, ...others] = await stepsAmong(datasetId, stepIds);
  if (!first) return notify('The steps already do this, so none was added.');
  notifyWithAction({
    title: others.length > 0 ? `Added ${counted(stepIds.length, 'step')}` : `Added a step: ${first.sentence}`,
    message: `${describeEffect({ countChangedCells, countRemovedRows: countRemoved })}.`,
    action: 'Undo',
    onAction: () => void undo(datasetId, stepIds).catch(notifyFailure),
  });
}

/** By step id, the position that a switch was moved to, until the steps have run again. */
export const useSwitching = create<Record<string, boolean | undefined>>(() => ({}));

export async function switchStep(datasetId: string, stepId: string, enabled: boolean): Promise<void> {
  if (useSwitching.getState()[stepId] !== undefined) return;
  useSwitching.setState({ [stepId]: enabled });
  await follow(datasetId, call('steps.switch', { datasetId, stepId, enabled })).catch((error: unknown) =>
    notifyFailure(error, `The step could not be switched ${enabled ? 'on' : 'off'}`),
  );
  useSwitching.setState({ [stepId]: undefined });
}
