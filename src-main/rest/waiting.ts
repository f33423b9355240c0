import { resultOf, type Job } from '@shared/activity/job';
import type { Call } from '@shared/procedures';

/** Waits for a job, and throws what stopped it. */
export async function finished(call: Call, { id }: Pick<Job, 'id'>): Promise<Job> {
  const job = await call('jobs.wait', { jobId: id });
  resultOf(job);
  return job;
}
