import type { Job } from '@shared/activity/job';
import { AssayError, toFailure, type Failure } from '@shared/errors';
import type { Input, Output, ProcedureName } from '@shared/procedures';
import { hashKey } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { useAnswer, useRevision } from './answers';
import { cancelJob, completion } from './jobs';
import { queryClient, queryOf, refetch } from './query-client';

/** A job that a tab started, while it is under way or after it ended without a result. */
export interface Run {
  jobId?: string;
  failure?: Failure;
  retry: () => void;
}

/** By a key of the caller's choice. They outlive the tab, as their jobs do. */
export const useRuns = create<Record<string, Run | undefined>>(() => ({}));

export const isRunning = (run: Run | undefined): boolean => run !== undefined && !run.failure;

/** Cancels any run under the same key. The run lasts until `load` has fetched what the job stored. */
export async function startRun(key: string, start: () => Promise<Job>, load: () => Promise<void>): Promise<void> {
  const retry = () => void startRun(key, start, load);
  const isCurrent = () => useRuns.getState()[key]?.retry === retry;
  const earlierJob = useRuns.getState()[key]?.jobId;
  if (earlierJob) cancelJob(earlierJob);
  useRuns.setState({ [key]: { retry } });
  try {
    const job = await start();
    if (!isCurrent()) return cancelJob(job.id);
    useRuns.setState({ [key]: { jobId: job.id, retry } });
    await completion(job);
    await load();
    if (isCurrent()) useRuns.setState({ [key]: undefined });
  } catch (error) {
    if (isCurrent()) useRuns.setState({ [key]: { failure: toFailure(error), retry } });
  }
}

export interface Computed<Value> {
  /** What is stored. While `run` is under way or has failed, it is from an earlier run. */
  value?: Value;
  /** Absent once `value` is the result of the last run. */
  run?: Run;
  /** Computes it again in another way, whatever is stored. */
  restart: (start: () => Promise<Job>) => void;
}

/** The stored result of a job. When the procedure gives null, `start` has it computed; a null `start` only looks. */
export function useComputed<Name extends ProcedureName>(
  name: Name,
  input: Input<Name>,
  start: (() => Promise<Job>) | null,
): Computed<NonNullable<Output<Name>>> {
  const { value, failure, stale, retry } = useAnswer(name, input);
  const { queryKey } = queryOf(name, input, useRevision(name, input));
  const key = hashKey(queryKey);
  const run = useRuns((runs) => runs[key]);

  async function load() {
    await refetch(name, input);
    if (queryClient.getQueryData<unknown>(queryKey) !== null) return;
    // The job may have worked on a newer revision. If so, this run's key is about to be left behind.
    await refetch('datasets.get');
    throw new AssayError('conflict', 'The dataset changed in the meantime.');
  }
  const restart = (how: () => Promise<Job>) => void startRun(key, how, load);

  const isAbsent = value === null && !stale && start !== null;
  const compute = useEffectEvent(() => {
    if (start && !useRuns.getState()[key]) restart(start);
  });
  useEffect(() => {
    if (isAbsent) compute();
  }, [isAbsent, key]);

  const stored = (!stale && value) || undefined;
  return { value: stored, run: run ?? (stored ? undefined : { failure: stale ? undefined : failure, retry }), restart };
}
