import type { Failure } from './errors';

export type JobType = 'import' | 'profile' | 'export';
/** `interrupted` means that Assay was closed or killed while the job was queued or running. */
export type JobStatus = 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled' | 'interrupted';

export interface Job {
  id: string;
  type: JobType;
  title: string;
  /** The dataset that the job works on. For a first import, the one that exists once it succeeds. */
  datasetId: string | null;
  status: JobStatus;
  /** From 0 to 1. */
  progress: number;
  /** What it is doing now. */
  step: string;
  error: Failure | null;
  requestedBy: string;
  createdAt: string;
  startedAt: string | null;
  endedAt: string | null;
}

export const isActive = (job: Job): boolean => job.status === 'queued' || job.status === 'running';
