import { z } from 'zod';
import type { Job } from '@shared/activity/job';
import { indexesOf } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import type { Call } from '@shared/procedures';
import { columnSettings } from '@shared/columns/profile';
import { finished, runJob } from '@shared/activity/waiting';
import { ofDataset, routesUnder, type App } from '../family';
import { attach } from './downloads';
import { envelope } from './envelope';
import { columnNames, flag, given, optional } from './fields';
import { attributesOf, lastSuccess, numericsTag } from './jobs';

const route = routesUnder('Profiles');
const profileType = 'com.tibco.tdq.common.model.profile.Profile';
const deduplicateType = 'com.tibco.tdq.common.model.profile.Deduplicate';

const impacts = new Map(Object.entries({ HIGH: 10, MEDIUM: 5, LOW: 1 }));
const options = z
  .array(
    z.object({
      id: z.string(),
      businessImpact: optional(
        z.preprocess(
          (given) => impacts.get(String(given).toUpperCase()) ?? Number(given),
          columnSettings.shape.businessImpact.unwrap(),
        ),
      ),
      allowNull: optional(flag),
      allowNulls: optional(flag),
      shouldBeUnique: optional(flag),
    }),
  )
  .max(limits.columns)
  .nullish();

async function revise(call: Call, datasetId: string, body: z.output<typeof options>): Promise<Job> {
  const profile = await call('profiles.get', { datasetId });
  const indexes = indexesOf(profile, body?.map(({ id }) => id) ?? []);
  const columns = (body ?? []).map(({ id, allowNulls, allowNull = allowNulls, ...settings }, place) => ({
    name: profile.variables[indexes[place]!]!.name,
    settings: given({ ...settings, allowNull }),
  }));
  return call('columns.configure', { datasetId, columns, partial: true });
}

/** Every profile has the number statistics already. Scripts still poll for a job, which fails for a column of text. */
async function requireNumbers(call: Call, datasetId: string, columns: string[]): Promise<Job> {
  const { inputDataSetName: name } = await call('profiles.get', { datasetId });
  async function work() {
    const profile = await call('profiles.get', { datasetId });
    for (const index of indexesOf(profile, columns)) {
      const { name, type } = profile.variables[index]!;
      if (type !== 'integer' && type !== 'number' && type !== 'empty')
        throw new AssayError('invalid_input', `${name} does not hold numbers: its type is ${type}.`);
    }
  }
  return call('jobs.run', { title: `Analyse the numbers of ${name}`, datasetId, tag: numericsTag(datasetId), work });
}

const profileAfter = async (call: Call, datasetId: string, job: Job | null) => ({
  ...(await call('profiles.get', { datasetId, columns: job?.result.columns })),
  job: job && attributesOf(job),
});

export function profiles(app: App): void {
  const schema = { params: ofDataset, body: options };

  const profile = route('write', 'Profile the listed columns, or all', schema);
  app.post('/:datasetId/profileWithOptions', profile, async ({ call, params: { datasetId }, body }) => {
    const job = await finished(call, await revise(call, datasetId, body));
    const response = await profileAfter(call, datasetId, job);
    return envelope({ message: datasetId, responsetype: profileType, response });
  });

  for (const spelling of ['asynch', 'async']) {
    const begin = route('write', 'Start a profile', schema);
    app.post(`/:datasetId/profileWithOptions/${spelling}`, begin, async ({ call, params: { datasetId }, body }) => {
      const job = attributesOf(await revise(call, datasetId, body));
      return envelope({ message: datasetId, responsetype: profileType, response: { job } });
    });
  }

  const numerics = route('write', 'Analyse numeric columns', { ...schema, body: columnNames.nullish() });
  app.post('/:datasetId/profile/numerics', numerics, async ({ call, params: { datasetId }, body }) => {
    const job = await finished(call, await requireNumbers(call, datasetId, body ?? []));
    const response = await profileAfter(call, datasetId, job);
    return envelope({ message: datasetId, responsetype: deduplicateType, response });
  });

  const deduplicate = route('write', 'Make a version without duplicate rows', { params: ofDataset });
  app.post('/:datasetId/deduplicate', deduplicate, async ({ call, params }) => {
    const job = await runJob(call, 'duplicates.remove', params);
    const { countRows = 0, countRemoved = 0 } = job.result;
    const response = {
      countRowsAfterduplication: countRows,
      countRowsAfterDeduplication: countRows,
      countDuplicateRowsRemoved: countRemoved,
      pctDuplicateRowsRemoved: countRows > 0 ? (100 * countRemoved) / (countRows + countRemoved) : null,
      job: attributesOf(job),
    };
    return envelope({ message: params.datasetId, responsetype: deduplicateType, response });
  });

  const download = route('read', 'Download the profile', { params: ofDataset });
  app.get('/valet/:datasetId/profile/export', download, async ({ call, params: { datasetId } }, reply) => {
    const job = (await lastSuccess(call, datasetId, 'profile')) ?? (await lastSuccess(call, datasetId, 'import'));
    const profile = await profileAfter(call, datasetId, job);
    return attach(reply, 'profile.json').send(profile);
  });
}
