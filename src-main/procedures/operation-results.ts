import { datasetsNamedBy } from '@shared/check';
import { AssayError } from '@shared/errors';
import type { OperationDetail, TableResult } from '@shared/operation';
import type { StoredDataset } from '../workspace/datasets';
import type { Context } from './context';
import { deleteDataset, deleteVersion } from './datasets';

/** The user has set something on it, or relies on it for a check. */
function isInUse({ checks, datasets }: Context, dataset: StoredDataset): boolean {
  const { id, name, tags, incrementalColumn, version } = dataset;
  const looksAtIt = (other: StoredDataset) =>
    checks
      .of(other.id)
      .some(({ spec }) => datasetsNamedBy(spec).some((each) => each.toLowerCase() === name.toLowerCase()));
  return (
    tags.length + version.columnSettings.length > 0 ||
    incrementalColumn !== null ||
    checks.of(id).some(({ status, inferred }) => status !== 'draft' || inferred?.edited !== false) ||
    datasets.list().some((other) => other.id !== id && looksAtIt(other))
  );
}

/** Deletes the version that a profile added, unless something else rests on it. */
async function deleteProfile(context: Context, operation: OperationDetail, result: TableResult): Promise<void> {
  const { analyses, datasets, jobs, operations } = context;
  const dataset = datasets.find(result.datasetId!);
  const versions = datasets.versionsOf(result.datasetId!);
  const version = versions.find(({ id }) => id === result.versionId);
  if (!dataset || !version || analyses.latestOf(version.id)) return;
  if (versions.some(({ id, fileId }) => id !== version.id && fileId === version.fileId)) return;
  if (version.id !== dataset.version.id) return deleteVersion(context, dataset.id, version);

  const latest = operations.lastOn(operation.settings.datastoreId, dataset.tableName!);
  if (latest && latest.id > operation.id) return;
  if (versions.length > 1) await jobs.without(dataset.id, () => deleteVersion(context, dataset.id, version));
  else if (!isInUse(context, dataset)) await deleteDataset(context, dataset.id);
}

/** Deletes what an operation found: a scan's analyses, or a profile's versions. */
export async function deleteResults(context: Context, operationId: number): Promise<void> {
  const operation = await context.operations.detailOf(operationId).catch((error: unknown) => {
    // A run whose record is damaged can still be deleted.
    if (!(error instanceof AssayError) || error.code !== 'workspace_damaged') throw error;
  });
  if (!operation) return;
  for (const result of operation.results) {
    const { datasetId, versionId, analysisId, unchanged } = result;
    if (datasetId === null) continue;
    if (operation.settings.type === 'profile' && versionId && !unchanged)
      await deleteProfile(context, operation, result);
    if (analysisId && context.analyses.list(datasetId).some(({ id }) => id === analysisId)) {
      await context.analyses.delete(analysisId);
      context.announce({ type: 'dataset', datasetId });
    }
  }
}
