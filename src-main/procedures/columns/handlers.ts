import { AssayError } from '@shared/errors';
import { findings } from '@shared/columns/procedures';
import type { Profile } from '@shared/columns/profile';
import { scoresOf } from '@shared/checks/scores';
import { noChecks, notRun } from '@shared/checks/verdict';
import { narrowProfile } from '../../engine/profile/profile';
import { indexOfName } from '../../engine/rules/names';
import { matchRule } from '../../engine/rules/suggest';
import { isNumeric } from '../../engine/values/value';
import { settingsByName } from '../../workspace/datasets';
import { ruleBookOf, startAnalysis } from '../checks/analysis';
import { configureColumns } from './column-settings';
import type { Context } from '../context';
import { family } from '../family';
import { recheck } from '../datasets/new-version';
import { verdictOn } from '../checks/verdicts';

async function profileOf({ datasets, results }: Context, datasetId: string, versionId?: string): Promise<Profile> {
  const { name, version: inUse } = datasets.get(datasetId);
  const version = versionId ? datasets.versionsOf(datasetId).find(({ id }) => id === versionId) : inUse;
  if (!version) throw new AssayError('not_found', `${name} has no such version.`);
  return { ...(await results.get<Profile>(version.profileId)), inputDataSetName: name };
}

function indexesOf({ variables }: Profile, columns: string[]): number[] {
  const names = variables.map(({ name }) => name);
  return columns.map((column) => {
    const index = indexOfName(names, column);
    if (index < 0) throw new AssayError('invalid_input', `There is no column named ${column}.`);
    return index;
  });
}

const variablesOf = (profile: Profile, columns: string[]) =>
  indexesOf(profile, columns).map((index) => profile.variables[index]!);

export default family(findings, {
  async 'profiles.get'({ datasetId, columns }, context) {
    const profile = await profileOf(context, datasetId);
    return columns ? narrowProfile(profile, indexesOf(profile, columns)) : profile;
  },

  async 'profiles.revise'({ datasetId, columns }, context) {
    const profile = await profileOf(context, datasetId);
    const given = columns.map(({ name }) => name);
    const names = variablesOf(profile, given).map(({ name }) => name);
    const title = `Update the profile of ${profile.inputDataSetName}`;
    return context.jobs.add({ type: 'profile', title, datasetId, requestedBy: context.user }, async (work) => {
      work.stage('Profiling', 1);
      if (names.length === 0) return {};
      const before = settingsByName(context.datasets.get(datasetId).version.columnSettings);
      const revised = names.map((name, place) => ({
        name,
        settings: { ...before(name), ...columns[place]!.settings },
      }));
      await configureColumns(context, work.session, datasetId, revised, 'refuse');
      await recheck(context, datasetId);
      return { columns: names };
    });
  },

  'profiles.requireNumbers'({ datasetId, columns }, context) {
    const title = `Analyse the numbers of ${context.datasets.get(datasetId).name}`;
    return context.jobs.add({ type: 'numerics', title, datasetId, requestedBy: context.user }, async () => {
      const variables = variablesOf(await profileOf(context, datasetId), columns);
      const other = variables.find(({ type }) => !isNumeric(type) && type !== 'empty');
      if (other)
        throw new AssayError('invalid_input', `${other.name} does not hold numbers: its type is ${other.type}.`);
    });
  },

  'profiles.indexes': async ({ datasetId, versionId, columns }, context) =>
    indexesOf(await profileOf(context, datasetId, versionId), columns),

  async 'profiles.matchRules'({ datasetId }, context) {
    const book = ruleBookOf(context);
    return (await profileOf(context, datasetId)).variables.map((variable) => ({
      name: variable.name,
      type: variable.type,
      match: matchRule(variable, book) ?? null,
    }));
  },

  async 'fileReports.get'({ datasetId }, context) {
    const { analyses, datasets, jobHistory, jobs } = context;
    // An import queues its analysis before it ends.
    for (const type of ['import', 'analysis']) {
      const awaited = jobHistory.unfinished().filter((job) => job.datasetId === datasetId && job.type === type);
      await Promise.all(awaited.map(({ id }) => jobs.wait(id)));
    }
    const { version } = datasets.get(datasetId);
    for (const { id } of analyses.list(datasetId)) {
      const analysis = await analyses.get(id);
      // Checks that were given for one run leave the file-level rules out.
      if (analysis.checks.some(({ checkId }) => checkId === null)) continue;
      const checks = analysis.checks.filter(({ everyImport }) => everyImport);
      const verdict =
        analysis.versionId === version.id ? await verdictOn(context, [{ datasetId, version, checks }]) : notRun;
      return { verdict, qualityScore: scoresOf(checks).qualityScore, checks };
    }
    const hasRules = context.checks.of(null).some(({ status }) => status === 'active');
    return { verdict: hasRules ? notRun : noChecks, qualityScore: null, checks: [] };
  },

  'fileReports.rebuild': ({ datasetId }, context) => startAnalysis(context, datasetId, { notifies: true }),
});
