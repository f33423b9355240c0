import { z } from 'zod';
import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import { tags as tagList } from '@shared/datastores/datastore';
import type { Call } from '@shared/procedures';
import { ofId, routesUnder, type App } from '../family';
import { containerOf, datastoreOf, pageOf, paging, shownVerdict } from './shapes';

const route = routesUnder('Datastores');
const changed = z.strictObject({ tags: tagList.optional(), incremental_field_name: z.string().nullish() });
const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);
/** Under row-level security, the size of the whole table is not known. */
const samplingOf = ({ portion }: Version) => (portion?.isRestricted ? null : (portion?.share ?? 1));

const fieldProfiles = ({ profile: { variables, countRows }, version }: DatasetDetail) =>
  variables.map((field) => {
    const declared = version.declaredTypes?.find(({ column }) => column === field.name);
    return {
      name: field.name,
      field_type: field.type,
      declared_type: declared?.declared || null,
      type_declared: declared?.type === field.type,
      sampling: samplingOf(version),
      completeness: ratio(countRows - field.countMissing, countRows),
      distinct_values: field.countDistinct,
      unique_values: field.countUnique,
      unique_distinct_ratio: ratio(field.countUnique, field.countDistinct),
      entropy: field.entropy,
      min: field.min,
      max: field.max,
      min_length: field.minLength,
      max_length: field.maxLength,
      mean: field.mean,
      median: field.median,
      std_dev: field.stdDev,
      kurtosis: field.kurtosis,
      skewness: field.skewness,
      q1: field.q1,
      q3: field.q3,
      sum: field.sum,
      histogram: field.histogram,
      top_values: field.topValues,
    };
  });

async function containerProfile(call: Call, datasetId: string) {
  const dataset = await call('datasets.get', { datasetId });
  const { name, tableName, datastoreId, version, versions, profile } = dataset;
  const datastore = (await call('datastores.list', {})).find(({ id }) => id === datastoreId);
  const kind = datastore && datastore.connection.kind !== 'folder' ? 'table' : 'file';
  const checks = await call('checks.list', { datasetId });
  const countSourceRows = ({ portion, countRows }: Version) => portion?.countSourceRows ?? countRows;
  return {
    ...containerOf(datasetId, tableName ?? name, kind),
    dataset_name: name,
    datastore: datastore ? datastoreOf(datastore) : null,
    tags: dataset.tags,
    incremental_field_name: dataset.incrementalColumn,
    verdict: shownVerdict(dataset.verdict),
    profile_id: version.id,
    profiled: version.createdAt,
    quality_score: version.analysis?.qualityScore ?? null,
    dq_score: version.analysis?.dqScore ?? null,
    profile_score: version.profileScore,
    sampling: samplingOf(version),
    completeness: ratio(profile.countObservations - profile.countMissing, profile.countObservations),
    records_count: countSourceRows(version),
    records_processed: version.countRows,
    fields_count: version.countVariables,
    checks_count: checks.filter(({ status }) => status === 'active').length,
    volume_over_time: versions
      .filter(({ madeFrom }) => madeFrom === null)
      .map((each) => ({ created: each.createdAt, records_count: countSourceRows(each) })),
  };
}

/** A container is a dataset. */
export function containers(app: App): void {
  app.get('/api/containers/:id', route('read', "A container's profile", { params: ofId }), ({ call, params }) =>
    containerProfile(call, params.id),
  );

  app.get(
    '/api/containers/:id/field-profiles',
    route('read', 'The profile of each column', { params: ofId, querystring: paging }),
    async ({ call, params, query }) =>
      pageOf(fieldProfiles(await call('datasets.get', { datasetId: params.id })), query),
  );

  app.patch(
    '/api/containers/:id',
    route('write', 'Set the tags or the incremental column', { params: ofId, body: changed }),
    async ({ call, params, body }) => {
      const change = { datasetId: params.id, tags: body.tags, incrementalColumn: body.incremental_field_name };
      const { id, name, tags, incrementalColumn } = await call('datasets.update', change);
      return { id, name, tags, incremental_field_name: incrementalColumn };
    },
  );
}
