import { AssayError } from '@shared/errors';
import { indexesOf } from '@shared/columns/names';
import { columns } from '@shared/columns/procedures';
import { narrowProfile } from '../../engine/profile/profile';
import { settingsByName } from '../../workspace/datasets';
import { configureColumns } from './column-settings';
import { family } from '../family';

export default family(columns, {
  async 'profiles.get'({ datasetId, versionId, columns }, { datasets, results }) {
    const { name, version: inUse } = datasets.get(datasetId);
    const version = versionId ? datasets.versionsOf(datasetId).find(({ id }) => id === versionId) : inUse;
    if (!version) throw new AssayError('not_found', `${name} has no such version.`);
    const profile = { ...(await results.profileOf(version)), inputDataSetName: name };
    return columns ? narrowProfile(profile, indexesOf(profile, columns)) : profile;
  },

  'columns.configure'({ datasetId, columns, partial }, context) {
    const { datasets, jobs, user } = context;
    const title = `Update the profile of ${datasets.get(datasetId).name}`;
    return jobs.add({ type: 'profile', title, datasetId, requestedBy: user }, async (work) => {
      if (columns.length === 0) return {};
      const kept = settingsByName(partial ? datasets.get(datasetId).version.columnSettings : []);
      const revised = columns.map(({ name, settings }) => ({ name, settings: { ...kept(name), ...settings } }));
      await configureColumns(context, work, datasetId, revised);
      return partial ? { columns: columns.map(({ name }) => name) } : {};
    });
  },
});
