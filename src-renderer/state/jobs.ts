import { isActive, type Job } from '@shared/activity/job';
import { finished, runJob as runJobBy, type RunJob } from '@shared/activity/waiting';
import { perform } from '../components/notify';
import { call } from '../transport';
import { useValue } from './answers';
import { updateAnswer } from './query-client';

export const historyLength = 200;

const recent = { limit: historyLength };

/** Newest first. */
export const useJobs = (): Job[] => useValue('jobs.list', recent) ?? [];

export const useJob = (jobId: string | undefined): Job | undefined =>
  useValue('jobs.list', recent, (jobs) => jobs.find(({ id }) => id === jobId));

export const useHasActiveJob = (datasetId: string, type: Job['type']): boolean =>
  useValue('jobs.list', recent, (jobs) =>
    jobs.some((job) => isActive(job) && job.type === type && job.datasetId === datasetId),
  ) ?? false;

export const recordJob = (job: Job): void =>
  updateAnswer('jobs.list', recent, (jobs) =>
    jobs.some(({ id }) => id === job.id)
      ? jobs.map((other) => (other.id === job.id ? job : other))
      : [job, ...jobs].filter((other, index) => index < historyLength || isActive(other)),
  );

export const cancelJob = (jobId: string): void => perform('jobs.cancel', { jobId });

/** Waits for a job, and rejects unless it succeeds. */
export const completion = (job: Job): Promise<Job> => finished(call, job);

/** Starts a job and waits for it. */
export const runJob: RunJob = (name, input) => runJobBy(call, name, input);
