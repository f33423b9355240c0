import { AssayError } from '@shared/errors';
import { indexesOf } from '@shared/columns/names';
import { profiles } from '@shared/columns/procedures';
import type { Profile } from '@shared/columns/profile';
import { narrowProfile } from '../../engine/profile/profile';
import { columnsOf } from '../../engine/facts/columns';
import { cleanserFor } from '../../engine/inference/cleansers';
import { settingsByName } from '../../workspace/datasets';
import { ruleBookOf } from '../checks/analysis';
import { configureColumns } from './column-settings';
import type { Context } from '../context';
import { family } from '../family';

async function profileOf({ datasets, results }: Context, datasetId: string, versionId?: string): Promise<Profile> {
  const { name, version: inUse } = datasets.get(datasetId);
  const version = versionId ? datasets.versionsOf(datasetId).find(({ id }) => id === versionId) : inUse;
  if (!version) throw new AssayError('not_found', `${name} has no such version.`);
  return { ...(await results.get<Profile>(version.profileId)), inputDataSetName: name };
}

export default family(profiles, {
  async 'profiles.get'({ datasetId, versionId, columns }, context) {
    const profile = await profileOf(context, datasetId, versionId);
    return columns ? narrowProfile(profile, indexesOf(profile, columns)) : profile;
  },

  async 'profiles.revise'({ datasetId, columns }, context) {
    const profile = await profileOf(context, datasetId);
    const given = columns.map(({ name }) => name);
    const names = indexesOf(profile, given).map((index) => profile.variables[index]!.name);
    const title = `Update the profile of ${profile.inputDataSetName}`;
    return context.jobs.add({ type: 'profile', title, datasetId, requestedBy: context.user }, async (work) => {
      if (names.length === 0) return {};
      const before = settingsByName(context.datasets.get(datasetId).version.columnSettings);
      const revised = names.map((name, place) => ({
        name,
        settings: { ...before(name), ...columns[place]!.settings },
      }));
      await configureColumns(context, work, datasetId, revised);
      return { columns: names };
    });
  },

  async 'profiles.matchRules'({ datasetId }, context) {
    const book = ruleBookOf(context);
    return columnsOf(await profileOf(context, datasetId)).map((variable) => ({
      name: variable.name,
      type: variable.type,
      match: cleanserFor(variable, book) ?? null,
    }));
  },
});
