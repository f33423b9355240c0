import type { FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { DatasetDetail } from '@shared/dataset';
import { tags as tagList } from '@shared/datastore';
import { ofId, pageOf, paging, read, write } from './shapes';

const tags = ['Datastores'];
const changed = z.strictObject({ tags: tagList.optional(), incremental_field_name: z.string().nullish() });
const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

const fieldProfiles = ({ profile: { variables, countRows }, version }: DatasetDetail) =>
  variables.map((field) => {
    const declared = version.declaredTypes?.find(({ column }) => column === field.name);
    return {
      name: field.name,
      field_type: field.type,
      declared_type: declared?.declared || null,
      type_declared: declared?.type === field.type,
      sampling: version.portion?.share ?? 1,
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

/** A container is a dataset. */
export const containers: FastifyPluginCallbackZod = (app, _, done) => {
  app.get(
    '/api/containers/:id/field-profiles',
    { config: read, schema: { tags, summary: 'The profile of each column', params: ofId, querystring: paging } },
    async ({ call, params, query }) =>
      pageOf(fieldProfiles(await call('datasets.get', { datasetId: params.id })), query),
  );

  app.patch(
    '/api/containers/:id',
    { config: write, schema: { tags, summary: 'Set the tags or the incremental column', params: ofId, body: changed } },
    async ({ call, params, body }) => {
      const change = { datasetId: params.id, tags: body.tags, incrementalColumn: body.incremental_field_name };
      const { id, name, tags, incrementalColumn } = await call('datasets.update', change);
      return { id, name, tags, incremental_field_name: incrementalColumn };
    },
  );
  done();
};
