import { AssayError, type Failure } from '../errors';

export type JobType =
  | 'import'
  | 'profile'
  | 'analysis'
  | 'inference'
  | 'problems'
  | 'cleanse'
  | 'task'
  | 'deduplicate'
  | 'match'
  | 'delete'
  | 'export'
  | 'compare'
  | 'correlate'
  | 'cluster'
  | 'operation';
/** `interrupted` means that Assay was closed or killed while the job was queued or running. */
export type JobStatus = 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled' | 'interrupted';

/** What a job made. Each procedure says which of these its job gives. */
export interface JobResult {
  analysisId?: string;
  stepIds?: string[];
  /** The correlations, clustering or suggestion that it stored. */
  relationId?: string;
  columns?: string[];
  countRows?: number;
  countRemoved?: number;
  countChangedCells?: number;
  countGuarded?: number;
  /** For an operation that ran to its end: whether every table was done, and if not, why. */
  outcome?: { status: 'success' | 'warning' | 'failure'; message: string | null };
}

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
  stage: string;
  error: Failure | null;
  result: JobResult;
  requestedBy: string;
  /** Nobody asked for it: it followed from a change. */
  automatic?: boolean;
  /** The caller's own name for it, by which `jobs.last` finds it. */
  tag?: string;
  createdAt: string;
  startedAt: string | null;
  endedAt: string | null;
}

export const isActive = (job: Job): boolean => job.status === 'queued' || job.status === 'running';

/** What a job that has ended made. Throws what stopped it. */
export function resultOf({ status, error, result }: Job): JobResult {
  if (status === 'succeeded') return result;
  throw new AssayError(error?.code ?? 'cancelled', error?.message ?? 'Cancelled.');
}
