import { isDeepStrictEqual } from 'node:util';
import { resultOf } from '@shared/activity/job';
import { expecting } from '@shared/log';
import type { Operation, TableResult } from '@shared/operations/operation';
import { newJob, type Work } from '../../jobs/queue';
import type { StoredDataset } from '../../workspace/datasets';
import { isAsInferred } from '../inference/check-revision';
import type { Context } from '../context';
import { deleteDeliveries } from '../datasets/deliveries';
import { deleteDataset } from '../datasets/removal';
import { neededByChecks } from './choose-tables';

/** Whether the user has named or described a dataset, given it steps, or dismissed one of its findings. */
async function isEdited({ dismissals, results, steps }: Context, dataset: StoredDataset): Promise<boolean> {
  const { id, name, tags, source, incrementalColumn, version } = dataset;
  const { inputDataSetName: firstName } = await results.profileOf(version);
  return (
    name !== firstName ||
    incrementalColumn !== null ||
    tags.length + Object.values(source).filter(Boolean).length + dismissals.of(id).size + steps.of(id).length > 0
  );
}

/**
 * Deletes the delivery that a profile added, unless a step or a run of checks rests on it, or the user's settings would go too.
 * Answers true instead if it is the dataset's only one.
 */
async function deleteProfiled(context: Context, work: Work, operation: Operation, result: TableResult) {
  const { analyses, datasets, operations } = context;
  const { datasetId, versionId } = result;
  const dataset = datasets.find(datasetId!);
  const versions = datasets.versionsOf(datasetId!);
  const version = versions.find(({ id }) => id === versionId);
  if (!dataset || !version || analyses.latestOf(version.id)) return;
  if (versions.some(({ id, fileId }) => id !== version.id && fileId === version.fileId)) return;
  if (version.id !== dataset.version.id) return deleteDeliveries(context, work, dataset.id, [version.id]);

  const latest = operations.last({ datastoreId: operation.settings.datastoreId, table: dataset.tableName! });
  if (latest && latest.id > operation.id) return;
  const next = versions.findLast(({ id }) => id !== version.id);
  const chosenFor = (each?: typeof version) => [each?.settings ?? {}, each?.columnSettings ?? []];
  if (!isDeepStrictEqual(chosenFor(version), chosenFor(next))) return;
  return next ? deleteDeliveries(context, work, dataset.id, [version.id]) : true;
}

/** Deletes what an operation found: a scan's analyses, or a profile's versions. A damaged record names none. */
export async function deleteResults(context: Context, operationId: number): Promise<void> {
  const { analyses, checks, datasets, jobs, operations, user } = context;
  const operation = await operations.detailOf(operationId).catch(expecting('workspace_damaged'));
  if (!operation) return;
  // Suggestions do not count.
  const isNeeded = neededByChecks(context, (id) =>
    checks.of(id).filter((check) => check.status !== 'draft' || !isAsInferred(check)),
  );
  for (const result of operation.results) {
    const { table, datasetId, analysisId } = result;
    if (!datasetId) continue;
    if (operation.settings.type === 'profile' && result.versionId && !result.unchanged) {
      let isOnly;
      const request = { type: 'delete', title: table, datasetId, requestedBy: user } as const;
      const child = await jobs.enqueue(
        newJob(request, context.now()),
        async (work) => void (isOnly = await deleteProfiled(context, work, operation, result)),
      );
      if (child.status !== 'cancelled') resultOf(child);
      const dataset = isOnly ? datasets.find(datasetId) : undefined;
      if (dataset && !isNeeded(dataset) && !(await isEdited(context, dataset))) await deleteDataset(context, datasetId);
    }
    if (!analysisId || !analyses.list(datasetId).some(({ id }) => id === analysisId)) continue;
    await analyses.delete(analysisId);
    context.announce({ type: 'dataset', datasetId });
  }
}
