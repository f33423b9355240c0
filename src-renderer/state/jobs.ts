import { AssayError } from '@shared/errors';
import { isActive, type Job } from '@shared/activity/job';
import { create } from 'zustand';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';

export const historyLength = 200;

/** Newest first. */
export const useJobs = create<Job[]>(() => []);

export async function loadJobs(): Promise<void> {
  const listed = await call('jobs.list', { limit: historyLength });
  // What arrived as an event in the meantime is at least as new as the list.
  useJobs.setState((known) => [...known, ...listed.filter((job) => !known.some(({ id }) => id === job.id))], true);
}

export function recordJob(job: Job): void {
  useJobs.setState(
    (jobs) =>
      jobs.some(({ id }) => id === job.id)
        ? jobs.map((other) => (other.id === job.id ? job : other))
        : [job, ...jobs].filter((other, index) => index < historyLength || isActive(other)),
    true,
  );
}

export const cancelJob = (jobId: string): void => void call('jobs.cancel', { jobId }).catch(notifyFailure);

/** Waits for a job, and rejects unless it succeeds. */
export async function completion({ id }: Job): Promise<Job> {
  const job = await call('jobs.wait', { jobId: id });
  if (job.status === 'succeeded') return job;
  if (job.status === 'cancelled' || !job.error) throw new AssayError('cancelled', 'Cancelled.');
  throw new AssayError(job.error.code, job.error.message);
}
