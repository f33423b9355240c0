import { isDeepStrictEqual } from 'node:util';
import { datasetsNamedBy } from '@shared/checks/check';
import type { OperationDetail, TableResult } from '@shared/operations/operation';
import type { Profile } from '@shared/columns/profile';
import type { StoredCheck } from '../../workspace/checks';
import type { StoredDataset } from '../../workspace/datasets';
import { isAsInferred } from '../inference/check-revision';
import type { Context } from '../context';
import { deleteDataset, deleteVersion } from '../datasets/handlers';

const isOnlySuggested = (check: StoredCheck) => check.status === 'draft' && isAsInferred(check);

/** The names, in small letters, of the datasets that have checks or that checks look at. Suggestions do not count. */
const checkedNames = ({ checks, datasets }: Context): Set<string> =>
  new Set(
    datasets
      .list()
      .flatMap(({ id, name }) =>
        checks.of(id).flatMap((check) => (isOnlySuggested(check) ? [] : [name, ...datasetsNamedBy(check.spec)])),
      )
      .map((name) => name.toLowerCase()),
  );

/** Whether the user has named or described a dataset, or dismissed one of its findings. */
async function isEdited({ dismissals, results }: Context, dataset: StoredDataset): Promise<boolean> {
  const { id, name, tags, source, incrementalColumn, version } = dataset;
  const { inputDataSetName: firstName } = await results.get<Profile>(version.profileId);
  return (
    name !== firstName ||
    incrementalColumn !== null ||
    tags.length + Object.values(source).filter(Boolean).length + dismissals.of(id).size > 0
  );
}

/** Deletes the version that a profile added, unless something else rests on it or the user's settings would go too. */
async function deleteProfile(
  context: Context,
  operation: OperationDetail,
  { datasetId, versionId }: TableResult,
  checked: Set<string>,
): Promise<void> {
  const { analyses, datasets, jobs, operations } = context;
  const dataset = datasets.find(datasetId!);
  const versions = datasets.versionsOf(datasetId!);
  const version = versions.find(({ id }) => id === versionId);
  if (!dataset || !version || analyses.latestOf(version.id)) return;
  if (versions.some(({ id, fileId }) => id !== version.id && fileId === version.fileId)) return;
  if (version.id !== dataset.version.id) return deleteVersion(context, dataset.id, version);

  const latest = operations.lastOn(operation.settings.datastoreId, dataset.tableName!);
  if (latest && latest.id > operation.id) return;
  const next = versions.findLast(({ id }) => id !== version.id);
  const chosenFor = (each?: typeof version) => [each?.settings ?? {}, each?.columnSettings ?? []];
  if (!isDeepStrictEqual(chosenFor(version), chosenFor(next))) return;
  if (next) return jobs.without(dataset.id, () => deleteVersion(context, dataset.id, version));
  if (!checked.has(dataset.name.toLowerCase()) && !(await isEdited(context, dataset)))
    await deleteDataset(context, dataset.id);
}

/** Deletes what an operation found: a scan's analyses, or a profile's versions. */
export async function deleteResults(context: Context, operationId: number): Promise<void> {
  const operation = await context.operations.readableDetailOf(operationId);
  if (operation.settings.type === 'profile') {
    const checked = checkedNames(context);
    for (const result of operation.results)
      if (result.versionId && !result.unchanged) await deleteProfile(context, operation, result, checked);
  }
  for (const { datasetId, analysisId } of operation.results) {
    if (!datasetId || !analysisId || !context.analyses.list(datasetId).some(({ id }) => id === analysisId)) continue;
    await context.analyses.delete(analysisId);
    context.announce({ type: 'dataset', datasetId });
  }
}
