import { rm } from 'node:fs/promises';
import type { Dataset, Version } from '@shared/dataset';
import { AssayError } from '@shared/errors';
import { datasets as table } from '@shared/procedures/datasets';
import type { Profile } from '@shared/profile';
import { isNumeric, isTemporal } from '../engine/values/value';
import { settingsByName, type StoredDataset, type StoredVersion } from '../workspace/datasets';
import { configureColumns } from './column-settings';
import type { Context } from './context';
import { family } from './family';
import { followVersion } from './fix-checks';
import { recheck } from './new-version';
import { currentVerdict } from './verdicts';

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
function removalOf({ derived, results, tables }: Context, versions: StoredVersion[]): () => Promise<void> {
  const derivedIds = versions.flatMap(({ id }) => derived.fileIds(id));
  return async () => {
    for (const id of derivedIds) await results.delete(id);
    for (const { id, fileId, snapshotId, profileId } of versions) {
      await tables.delete(id);
      await results.delete(profileId);
      for (const file of [fileId, snapshotId]) if (file) await rm(tables.originalPath(file), { force: true });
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

/** For a version that has no analysis, and whose file no other version shares. */
export async function deleteVersion(context: Context, datasetId: string, version: StoredVersion): Promise<void> {
  const removeFiles = removalOf(context, [version]);
  await context.datasets.deleteVersion(datasetId, version.id);
  await followVersion(context, datasetId);
  context.announce({ type: 'dataset', datasetId });
  await removeFiles();
}

export default family(table, {
  'datasets.list': (_, context) => context.datasets.list().map((dataset) => publicDataset(context, dataset)),

  async 'datasets.get'({ datasetId }, context) {
    const { datasets, results } = context;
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

  'columns.configure'({ datasetId, columns }, context) {
    const { datasets, jobs, user } = context;
    const title = `Update the profile of ${datasets.get(datasetId).name}`;
    return jobs.add({ type: 'profile', title, datasetId, requestedBy: user }, async ({ session, step }) => {
      step('Profiling', 1);
      await configureColumns(context, session, datasetId, columns, 'refuse');
      await recheck(context, datasetId);
    });
  },
});
