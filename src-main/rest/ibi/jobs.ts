import type { Job, JobStatus, JobType } from '@shared/activity/job';
import type { Call } from '@shared/procedures';
import { finished } from '@shared/activity/waiting';

export const operations = {
  upload: 'import',
  profile: 'profile',
  execute_rules: 'analysis',
  dedup: 'deduplicate',
  numerics: 'task',
  inst_correlations: 'correlate',
  inst_clus_kmeans: 'cluster',
} as const satisfies Record<string, JobType>;

export const numericsTag = (datasetId: string) => `numerics ${datasetId}`;

const statuses: Record<JobStatus, string> = {
  queued: 'QUEUED',
  running: 'RUNNING',
  succeeded: 'COMPLETED',
  failed: 'FAILED',
  cancelled: 'FAILED',
  interrupted: 'FAILED',
};

/** What scripts are told of a job. */
export type JobState = Omit<Job, 'title' | 'stage' | 'result' | 'createdAt'>;

export const attributesOf = (job: JobState) => ({
  dataSetId: job.datasetId,
  jobId: job.id,
  jobType: Object.entries(operations).find(([, type]) => type === job.type)?.[0] ?? job.type,
  status: statuses[job.status],
  statusReason: job.error?.message ?? (job.status === 'cancelled' ? 'Cancelled.' : null),
  startDate: job.startedAt,
  endDate: job.endedAt,
  requestedBy: job.requestedBy,
  progress: job.progress,
});

export const lastSuccess = (call: Call, datasetId: string, type: JobType): Promise<Job | null> =>
  call('jobs.last', { match: { datasetId, type, succeeded: true } });

/** An analysis goes by its own id, or by that of its job, which is known before it has run. */
export async function analysisNamed(call: Call, id: string) {
  const named = await call('jobs.last', { match: { jobId: id } });
  const job = named ? await finished(call, named) : await call('jobs.last', { match: { analysisId: id } });
  const analysis = await call('analyses.get', { analysisId: job?.result.analysisId ?? id });
  return { analysis, job };
}
