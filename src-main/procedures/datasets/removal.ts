import { rm } from 'node:fs/promises';
import { filesOf, type StoredVersion } from '../../workspace/datasets';
import type { Context } from '../context';

/** Removes the stored files with these ids, unless a version or a step still names them. */
export async function removeUnused({ datasets, results, tables }: Context, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  for (const id of new Set(ids).difference(new Set(datasets.fileIds())))
    await Promise.all([tables.delete(id), results.delete(id), rm(tables.originalPath(id), { force: true })]);
}

const filesUnder = ({ derived }: Context, versions: StoredVersion[]) =>
  versions.flatMap((version) => [...filesOf(version), ...derived.fileIds(version.id)]);

/** Deletes versions with their runs of checks, and the files that no other version needs. */
export async function deleteVersions(context: Context, datasetId: string, versions: StoredVersion[]): Promise<void> {
  if (versions.length === 0) return;
  const { analyses, datasets } = context;
  const [ids, files] = [versions.map(({ id }) => id), filesUnder(context, versions)];
  for (const { id, versionId } of analyses.list(datasetId)) if (ids.includes(versionId)) await analyses.delete(id);
  await datasets.deleteVersions(datasetId, ids);
  context.announce({ type: 'dataset', datasetId });
  await removeUnused(context, files);
}

export function deleteDataset(context: Context, datasetId: string): Promise<void> {
  const { analyses, datasets, jobs, operations, steps, announce } = context;
  return jobs.without(datasetId, async () => {
    const removeAnalyses = analyses.removalOf(datasetId);
    const files = [...filesUnder(context, datasets.versionsOf(datasetId)), ...steps.of(datasetId).map(({ id }) => id)];
    await datasets.delete(datasetId);
    announce({ type: 'dataset', datasetId });
    await removeAnalyses();
    await removeUnused(context, files);
    await operations.forgetChecksOf(datasetId);
  });
}
