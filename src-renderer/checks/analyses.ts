import type { Analysis } from '@shared/checks/analysis';
import type { Version } from '@shared/datasets/dataset';
import { useValue } from '../state/answers';
import { runJob, useHasActiveJob } from '../state/jobs';

/** Undefined until it has come. */
export const useAnalysis = (analysisId: string | undefined): Analysis | undefined =>
  useValue('analyses.get', analysisId ? { analysisId } : null);

export const runChecks = (datasetId: string): Promise<unknown> => runJob('analyses.run', { datasetId });

export const useChecking = (datasetId: string): boolean => useHasActiveJob(datasetId, 'analysis');

/** A version's score by its checks or, if none has run, by its profile. */
export const headlineScore = ({ analysis, profileScore }: Version): number | null => analysis?.dqScore ?? profileScore;
