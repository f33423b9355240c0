import { AssayError } from '@shared/errors';
import { deleted, envelope } from './envelope';
import { word } from './fields';
import { attributesOf, numericsTag, operations } from './jobs';
import { ofDataset, routesUnder, type App } from '../family';

const route = routesUnder('Datasets');
const operation = word(Object.keys(operations) as (keyof typeof operations)[]);

export function datasets(app: App): void {
  const status = route('read', 'The last job of an operation', { params: ofDataset.extend({ operation }) });
  app.get('/valet/:datasetId/status/:operation', status, async ({ call, params: { datasetId, operation } }) => {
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
  });

  const remove = route('write', 'Delete a dataset and its results, or give up its upload', { params: ofDataset });
  app.delete('/valet/:datasetId', remove, async ({ call, params }) => {
    if (!(await app.uploads.discard(params.datasetId))) await call('datasets.delete', params);
    return deleted;
  });
}
