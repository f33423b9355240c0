import { AssayError } from '@shared/errors';
import { isDue } from '@shared/checks/verdict';
import { startAnalysis } from './analysis';
import type { Context } from '../context';
import { currentVerdict } from './verdicts';

/**
 * The analysis that holds for a dataset as it is now, for which the checks are run if need be; null if it has none.
 * It may wait for a job, so a job must not call it.
 */
export async function currentAnalysisId(context: Context, datasetId: string): Promise<string | null> {
  const dataset = context.datasets.get(datasetId);
  const verdict = currentVerdict(context, dataset);
  if (verdict.obstacle === 'no_checks') return null;
  if (!isDue(verdict)) return context.analyses.latestOf(dataset.version.id)!.id;
  return (await context.jobs.finish(startAnalysis(context, datasetId))).analysisId!;
}

/**
 * What to export in place of an analysis, and of one of its checks: a fresh run, if it is the latest of a dataset's
 * checks and they have changed since. An earlier run is history, and stays as it is.
 */
export async function refreshed(
  context: Context,
  analysisId: string,
  check?: number,
): Promise<{ analysisId: string; check?: number }> {
  const { analyses, datasets } = context;
  const asked = await analyses.get(analysisId);
  const dataset = datasets.get(asked.datasetId);
  const isLatest = analyses.latestOf(dataset.version.id)?.id === analysisId && !analyses.basisOf(analysisId).isOneOff;
  if (!isLatest || !currentVerdict(context, dataset).outOfDate) return { analysisId, check };
  const fresh = await analyses.get((await currentAnalysisId(context, dataset.id))!);
  if (check === undefined) return { analysisId: fresh.id };
  const place = fresh.checks.findIndex(({ checkId }) => checkId === asked.checks[check]?.checkId);
  if (place < 0) throw new AssayError('not_found', 'That check is no longer active.');
  return { analysisId: fresh.id, check: place };
}
