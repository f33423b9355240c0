import { z } from 'zod';
import { indexesOf } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import type { Job } from '@shared/activity/job';
import type { Call } from '@shared/procedures';
import { correlationMethods, relationLimits } from '@shared/relations/relations';
import { runJob } from '@shared/activity/waiting';
import { ofDataset, routesUnder, type App } from '../family';
import { envelope } from './envelope';
import { columnNames, count, optional, word } from './fields';
import { attributesOf, lastSuccess } from './jobs';

const route = routesUnder('Correlations and clusters');
const rows = { count: optional(count), sampling: optional(word(['head', 'tail'])) };
const methods = z.preprocess((given) => String(given).split(','), z.array(word(correlationMethods)).max(3));

const noResult = (kind: string) =>
  new AssayError('not_found', `The dataset has no ${kind} result. Run the analysis first.`);

async function correlationsOf(call: Call, datasetId: string, job: Job | null, relationId?: string) {
  const { correlations } = await call('relations.get', { datasetId, relationId, anyVersion: true });
  if (!correlations) throw noResult('correlation');
  const response = await Promise.all(
    correlations.matrices.map(async (matrix) => ({
      ...matrix,
      stale: correlations.stale,
      svg: await call('relations.svg', {
        datasetId,
        relationId: correlations.id,
        chart: 'correlations',
        method: matrix.method,
      }),
      job: job && attributesOf(job),
    })),
  );
  return envelope({ message: datasetId, response });
}

async function clustersOf(call: Call, datasetId: string, job: Job | null, relationId?: string) {
  const { clustering } = await call('relations.get', { datasetId, relationId, anyVersion: true });
  if (!clustering) throw noResult('k-means');
  const { method, count, variables, clusters, countLeftOut, inertia, stale } = clustering;
  const svg = await call('relations.svg', { datasetId, relationId: clustering.id, chart: 'clustering' });
  const kmeans = { method, count, variables, clusters, countLeftOut, inertia, stale, svg };
  return envelope({ message: datasetId, response: { ...kmeans, job: job && attributesOf(job) } });
}

export function relations(app: App): void {
  const correlate = route('write', 'Correlate columns', {
    params: ofDataset,
    querystring: z.object({ ...rows, correlation: optional(methods) }),
    body: columnNames.nullish(),
  });
  app.post('/:datasetId/correlations', correlate, async ({ call, params: { datasetId }, query, body }) => {
    const { correlation, ...chosen } = query;
    const columns = body?.length ? indexesOf(await call('profiles.get', { datasetId }), body) : undefined;
    const methods = correlation && [...new Set(correlation)];
    const job = await runJob(call, 'relations.correlate', { datasetId, columns, methods, ...chosen });
    return correlationsOf(call, datasetId, job, job.result.relationId);
  });

  const cluster = route('write', 'Cluster rows with k-means', {
    params: ofDataset,
    querystring: z.object({ ...rows, clusters: optional(count.max(relationLimits.clusters)) }),
    body: columnNames.length(2, 'name two columns, x and y'),
  });
  app.post('/:datasetId/clustering/kmeans', cluster, async ({ call, params: { datasetId }, query, body }) => {
    const columns = indexesOf(await call('profiles.get', { datasetId }), body);
    const job = await runJob(call, 'relations.cluster', { datasetId, columns, ...query });
    return clustersOf(call, datasetId, job, job.result.relationId);
  });

  const downloads = [
    ['correlations', 'correlate', correlationsOf],
    ['kmeans', 'cluster', clustersOf],
  ] as const;
  for (const [artifact, type, answer] of downloads) {
    const download = route('read', `Download the last ${artifact}`, { params: ofDataset });
    app.get(`/:datasetId/${artifact}/export`, download, async ({ call, params: { datasetId } }) =>
      answer(call, datasetId, await lastSuccess(call, datasetId, type)),
    );
  }
}
