import { rm } from 'node:fs/promises';
import type { Dataset, Version } from '@shared/dataset';
import { AssayError } from '@shared/errors';
import type { Profile } from '@shared/profile';
import { reviseProfile } from '../engine/profile/profile';
import { settingsByName, type StoredDataset, type StoredVersion } from '../workspace/datasets';
import type { Handlers } from './context';

function publicVersion(version: StoredVersion): Version {
  const { id, number, createdAt, label, fileName, fileBytes, settings, countRows, countVariables, profileScore } =
    version;
  return { id, number, createdAt, label, fileName, fileBytes, settings, countRows, countVariables, profileScore };
}

const publicDataset = (dataset: StoredDataset): Dataset => ({ ...dataset, version: publicVersion(dataset.version) });

export const datasets: Handlers<'datasets' | 'columns'> = {
  'datasets.list': (_, { datasets }) => datasets.list().map(publicDataset),

  async 'datasets.get'({ datasetId }, { datasets, results }) {
    const dataset = datasets.get(datasetId);
    const versions = datasets.versionsOf(datasetId).map(publicVersion);
    const profile = await results.get<Profile>(dataset.version.profileId);
    const settingsOf = settingsByName(dataset.version.columnSettings);
    return {
      ...publicDataset(dataset),
      versions,
      profile: { ...profile, inputDataSetName: dataset.name },
      columnSettings: profile.variables.map(({ name }) => settingsOf(name)),
    };
  },

  async 'datasets.update'({ datasetId, ...change }, { datasets, announce }) {
    await datasets.update(datasetId, change);
    announce({ type: 'dataset', datasetId });
    return publicDataset(datasets.get(datasetId));
  },

  async 'datasets.delete'({ datasetId }, { datasets, jobs, results, tables, announce }) {
    datasets.get(datasetId);
    await jobs.cancel((job) => job.datasetId === datasetId);
    const versions = datasets.versionsOf(datasetId);
    await datasets.delete(datasetId);
    announce({ type: 'dataset', datasetId });
    for (const { id, fileId, profileId } of versions) {
      await tables.delete(id);
      await results.delete(profileId);
      await rm(tables.originalPath(fileId), { force: true });
    }
    return null;
  },

  'columns.configure'({ datasetId, columns }, { datasets, jobs, results, tables, user, announce }) {
    const title = `Update the profile of ${datasets.get(datasetId).name}`;
    return jobs.add({ type: 'profile', title, datasetId, requestedBy: user }, async ({ session, step }) => {
      step('Profiling', 1);
      const { version } = datasets.get(datasetId);
      const settings = [
        ...new Map([...version.columnSettings, ...columns.map(({ name, settings }) => [name, settings] as const)]),
      ];
      const revised = await tables.use(version, (table, profile) => {
        const unknown = columns.find(({ name }) => !table.columns.includes(name));
        if (unknown) throw new AssayError('invalid_input', `There is no column named ${unknown.name}.`);
        return reviseProfile(session, table, profile, settingsByName(version.columnSettings), settingsByName(settings));
      });
      await datasets.setProfile(version.id, await results.put(revised), revised, settings);
      announce({ type: 'dataset', datasetId });
      await results.delete(version.profileId);
    });
  },
};
