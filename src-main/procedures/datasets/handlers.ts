import { rm } from 'node:fs/promises';
import type { Dataset, Version } from '@shared/datasets/dataset';
import { AssayError } from '@shared/errors';
import { datasets as table } from '@shared/datasets/procedures';
import type { Profile } from '@shared/columns/profile';
import { counted } from '@shared/wording';
import { isNumeric, isTemporal } from '../../engine/values/value';
import { settingsByName, type StoredDataset, type StoredVersion } from '../../workspace/datasets';
import { configureColumns } from '../columns/column-settings';
import type { Context } from '../context';
import { family } from '../family';
import { followVersion } from './fix-checks';
import { recheck } from './new-version';
import { currentVerdict } from '../checks/verdicts';

function publicVersion({ analyses }: Context, version: StoredVersion): Version {
  const { fileId, snapshotId, profileId, fingerprint, columnSettings, ...shown } = version;
  return { ...shown, analysis: analyses.latestOf(version.id) };
}

const publicDataset = (context: Context, dataset: StoredDataset): Dataset => ({
  ...dataset,
  version: publicVersion(context, dataset.version),
  verdict: currentVerdict(context, dataset),
});

async function checkIncremental({ datasets, results }: Context, datasetId: string, column: string): Promise<void> {
  const { variables } = await results.get<Profile>(datasets.get(datasetId).version.profileId);
  const type = variables.find(({ name }) => name === column)?.type;
  if (!type) throw new AssayError('invalid_input', `There is no column named ${column}.`);
  if (!isNumeric(type) && !isTemporal(type))
    throw new AssayError(
      'invalid_input',
      `${column} cannot be the incremental column: it holds neither times nor numbers.`,
    );
}

/** Deleting versions deletes their records. This gives what then removes their files. */
function removalOf({ datasets, derived, results, tables }: Context, versions: StoredVersion[]): () => Promise<void> {
  const derivedIds = versions.flatMap(({ id }) => derived.fileIds(id));
  return async () => {
    // Versions that read one file in different ways share it.
    const used = new Set(datasets.fileIds());
    for (const id of derivedIds) await results.delete(id);
    for (const { id, fileId, snapshotId, profileId } of versions) {
      await tables.delete(id);
      await results.delete(profileId);
      for (const file of [fileId, snapshotId])
        if (file && !used.has(file)) await rm(tables.originalPath(file), { force: true });
    }
  };
}

export function deleteDataset(context: Context, datasetId: string): Promise<void> {
  const { analyses, datasets, jobs, operations, announce } = context;
  return jobs.without(datasetId, async () => {
    const removals = [analyses.removalOf(datasetId), removalOf(context, datasets.versionsOf(datasetId))];
    await datasets.delete(datasetId);
    announce({ type: 'dataset', datasetId });
    for (const remove of removals) await remove();
    await operations.forgetChecksOf(datasetId);
  });
}

/** A fix names versions by their numbers, and the next version takes the number of a last one that was deleted. */
async function forgetLaterVersions({ checks, datasets }: Context, datasetId: string): Promise<void> {
  if (!checks.of(datasetId).some(({ fix }) => fix)) return;
  const last = datasets.versionsOf(datasetId).at(-1)!.number;
  await checks.revise(datasetId, (stored) =>
    stored.map(({ fix, ...check }) => {
      if (!fix || fix.version > last) return check;
      return { ...check, fix: (fix.undoneAt ?? last) > last ? { ...fix, undoneAt: last } : fix };
    }),
  );
}

/** Deletes a version with its runs of checks, and the files that no other version needs. */
export async function deleteVersion(context: Context, datasetId: string, version: StoredVersion): Promise<void> {
  const { analyses, datasets } = context;
  datasets.checkDeletable(datasetId, [version.id]);
  for (const { id, versionId } of analyses.list(datasetId)) if (versionId === version.id) await analyses.delete(id);
  const removeFiles = removalOf(context, [version]);
  await datasets.deleteVersion(datasetId, version.id);
  await followVersion(context, datasetId);
  await forgetLaterVersions(context, datasetId);
  context.announce({ type: 'dataset', datasetId });
  await removeFiles();
}

export default family(table, {
  'datasets.list': (_, context) => context.datasets.list().map((dataset) => publicDataset(context, dataset)),

  async 'datasets.get'({ datasetId }, context) {
    const { datasets, results, tables } = context;
    await tables.settle(datasets.get(datasetId).version);
    const dataset = datasets.get(datasetId);
    const versions = datasets.versionsOf(datasetId).map((version) => publicVersion(context, version));
    const profile = await results.get<Profile>(dataset.version.profileId);
    const settingsOf = settingsByName(dataset.version.columnSettings);
    return {
      ...publicDataset(context, dataset),
      versions,
      profile: { ...profile, inputDataSetName: dataset.name },
      columnSettings: profile.variables.map(({ name }) => settingsOf(name)),
    };
  },

  async 'datasets.update'({ datasetId, ...change }, context) {
    const { datasets, announce } = context;
    if (typeof change.incrementalColumn === 'string')
      await checkIncremental(context, datasetId, change.incrementalColumn);
    await datasets.update(datasetId, change);
    if (change.versionId) await followVersion(context, datasetId);
    announce({ type: 'dataset', datasetId });
    return publicDataset(context, datasets.get(datasetId));
  },

  async 'datasets.delete'({ datasetId }, context) {
    context.datasets.get(datasetId);
    await deleteDataset(context, datasetId);
    return null;
  },

  'datasets.deleteVersions'({ datasetId, versionIds }, context) {
    const { datasets, jobs, user } = context;
    const title = `Delete ${counted(new Set(versionIds).size, 'version')} of ${datasets.get(datasetId).name}`;
    return jobs.add({ type: 'delete', title, datasetId, requestedBy: user }, async () => {
      datasets.checkDeletable(datasetId, versionIds);
      // The latest first, since one may have been made from another.
      for (const version of datasets.versionsOf(datasetId).reverse())
        if (versionIds.includes(version.id)) await deleteVersion(context, datasetId, version);
    });
  },

  'columns.configure'({ datasetId, columns }, context) {
    const { datasets, jobs, user } = context;
    const title = `Update the profile of ${datasets.get(datasetId).name}`;
    return jobs.add({ type: 'profile', title, datasetId, requestedBy: user }, async ({ session, stage }) => {
      stage('Profiling', 1);
      await configureColumns(context, session, datasetId, columns, 'refuse');
      await recheck(context, datasetId);
    });
  },
});
