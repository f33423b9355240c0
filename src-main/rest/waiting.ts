import { AssayError } from '@shared/errors';
import { resultOf, type Job } from '@shared/activity/job';
import type { Call } from '@shared/procedures';

/** Waits for a job, and throws what stopped it. */
export async function finished(call: Call, { id }: Job): Promise<Job> {
  const job = await call('jobs.wait', { jobId: id });
  resultOf(job);
  return job;
}

/** A dataset has its id from its first chunk, but cannot be used until its last. */
export async function refuseUploading(call: Call, datasetId: string): Promise<void> {
  if (await call('uploads.find', { datasetId }))
    throw new AssayError('conflict', 'That dataset is still being uploaded. Send its last chunk with lastChunk=true.');
}
