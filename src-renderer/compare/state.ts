import type { Comparison } from '@shared/compare/comparison';
import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import { toFailure, type Failure } from '@shared/errors';
import { isActive, type Job } from '@shared/activity/job';
import type { Input } from '@shared/procedures';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { useAnswer } from '../state/answers';
import { useJobs } from '../state/jobs';
import { changeView } from '../state/views';
import { call } from '../transport';

export type Sides = Input<'comparisons.get'>;
export type Side = Sides['old'];

/** What the user chose to compare each version with, by its id. */
export const useChosenSides = create<Record<string, Side | undefined>>(() => ({}));

/** The version that the one in use was made from, or else the one before it. */
export const earlierVersion = ({ version, versions }: DatasetDetail): Version | undefined =>
  versions.find(({ id }) => id === version.madeFrom) ?? versions.findLast(({ number }) => number < version.number);

export function showComparison({ id, version }: DatasetDetail): void {
  useChosenSides.setState({ [version.id]: undefined });
  changeView(id, { tab: 'compare' });
}

/** The last run of each pair of sides. It is empty while the run is being asked for. */
const useRuns = create<Record<string, { job?: Job; failure?: Failure } | undefined>>(() => ({}));

export interface Compared {
  comparison?: Comparison;
  /** The job that is under way. */
  job?: Job;
  /** What stopped the last run. An earlier comparison may still be there. */
  failure?: Failure;
  run: (key?: string[]) => void;
}

/** Gives the stored comparison, and has one made if there is none. */
export function useComparison(sides: Sides): Compared {
  const pair = JSON.stringify(sides);
  const last = useRuns((runs) => runs[pair]);
  const job = useJobs((jobs) => jobs.find(({ id }) => id === last?.job?.id)) ?? last?.job;
  const answer = useAnswer(
    'comparisons.get',
    sides,
    (event) => event.type === 'dataset' && [sides.old.datasetId, sides.new.datasetId].includes(event.datasetId),
  );
  const succeeded = job?.status === 'succeeded';
  const reload = useEffectEvent(answer.retry);
  useEffect(() => {
    if (succeeded) reload();
  }, [succeeded, job?.id]);

  function run(key?: string[], automatic?: boolean) {
    useRuns.setState({ [pair]: {} });
    call('comparisons.run', { ...sides, key, automatic }).then(
      (started) => useRuns.setState({ [pair]: { job: started } }),
      (error: unknown) => useRuns.setState({ [pair]: { failure: toFailure(error) } }),
    );
  }

  const absent = answer.value === null && !answer.stale;
  const start = useEffectEvent(() => {
    if (!useRuns.getState()[pair] || succeeded) run(undefined, true);
  });
  useEffect(() => {
    if (absent) start();
  }, [absent, pair]);

  const stopped = job && !isActive(job) && !succeeded;
  return {
    comparison: (!answer.stale && answer.value) || undefined,
    job: job && isActive(job) ? job : undefined,
    failure: stopped ? (job.error ?? { code: 'cancelled', message: 'Cancelled.' }) : (last?.failure ?? answer.failure),
    run,
  };
}
