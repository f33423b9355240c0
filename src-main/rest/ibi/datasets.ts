import type { FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import { AssayError } from '@shared/errors';
import { deleted, envelope } from './envelope';
import { ofDataset, word } from './fields';
import { attributesOf, numericsTag, operations } from './jobs';

const tags = ['Datasets'];
const operation = word(Object.keys(operations) as (keyof typeof operations)[]);

export const datasets: FastifyPluginCallbackZod = (app, _, done) => {
  app.get(
    '/valet/:datasetId/status/:operation',
    {
      config: { access: 'read' },
      schema: { tags, summary: 'The last job of an operation', params: ofDataset.extend({ operation }) },
    },
    async ({ call, params: { datasetId, operation } }) => {
      const uploading = app.uploads.jobOf(datasetId);
      const last = await call('jobs.last', {
        match: operation === 'numerics' ? { tag: numericsTag(datasetId) } : { datasetId, type: operations[operation] },
      });
      const job = (operation === 'upload' && uploading) || last;
      // An upload that has not succeeded has a job, but no dataset.
      if (!uploading && !(job?.type === 'import' && job.status !== 'succeeded'))
        await call('profiles.get', { datasetId });
      if (!job) throw new AssayError('not_found', `That dataset has had no ${operation} job.`);
      const attributes = attributesOf(job);
      return envelope({
        responsetype: 'com.tibco.tdq.valet.services.activity.ActivityStatusDto',
        response: { ...attributes, job: attributes },
      });
    },
  );

  app.delete(
    '/valet/:datasetId',
    {
      config: { access: 'write' },
      schema: { tags, summary: 'Delete a dataset and its results, or give up its upload', params: ofDataset },
    },
    async ({ call, params }) => {
      if (!(await app.uploads.discard(call, params.datasetId))) await call('datasets.delete', params);
      return deleted;
    },
  );
  done();
};
