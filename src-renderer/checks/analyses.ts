import type { Analysis } from '@shared/checks/analysis';
import type { Version } from '@shared/datasets/dataset';
import { call } from '../transport';
import { useValue } from '../state/answers';
import { completion, useHasActiveJob } from '../state/jobs';

/** Undefined until it has come. */
export const useAnalysis = (analysisId: string | undefined): Analysis | undefined =>
  useValue('analyses.get', analysisId ? { analysisId } : null);

export const runChecks = async (datasetId: string): Promise<unknown> =>
  completion(await call('analyses.run', { datasetId }));

export const useChecking = (datasetId: string): boolean => useHasActiveJob(datasetId, 'analysis');

/** That of its checks, once it has any, and until then that of its profile. */
export const headlineScore = ({ analysis, profileScore }: Version): number | null => analysis?.dqScore ?? profileScore;
