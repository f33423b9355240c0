import type { Analysis } from '@shared/checks/analysis';
import type { Version } from '@shared/datasets/dataset';
import { isActive } from '@shared/activity/job';
import { useEffect } from 'react';
import { create } from 'zustand';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';
import { completion, useJobs } from './jobs';

const kept = 8;

/** The ones that were asked for last. An analysis never changes, so none goes stale. */
const useLoaded = create<Analysis[]>(() => []);
const loading = new Set<string>();

function load(analysisId: string): void {
  if (loading.has(analysisId)) return;
  loading.add(analysisId);
  call('analyses.get', { analysisId })
    .then((analysis) => useLoaded.setState((others) => [analysis, ...others].slice(0, kept), true), notifyFailure)
    .finally(() => loading.delete(analysisId));
}

/** Undefined until it has come. */
export function useAnalysis(analysisId: string | undefined): Analysis | undefined {
  const analysis = useLoaded((loaded) => loaded.find(({ id }) => id === analysisId));
  useEffect(() => {
    if (analysisId && !analysis) load(analysisId);
  }, [analysisId, analysis]);
  return analysis;
}

export const runChecks = async (datasetId: string): Promise<unknown> =>
  completion(await call('analyses.run', { datasetId }));

export const useChecking = (datasetId: string): boolean =>
  useJobs((jobs) => jobs.some((job) => isActive(job) && job.type === 'analysis' && job.datasetId === datasetId));

/** That of its checks, once it has any, and until then that of its profile. */
export const headlineScore = ({ analysis, profileScore }: Version): number | null => analysis?.dqScore ?? profileScore;
