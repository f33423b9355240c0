import { AssayError } from '@shared/errors';
import type { Clustering, ClusterSuggestion, Stored } from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { inParallel } from '../in-parallel';
import type { ProfiledTable } from '../rows/filters';
import type { Span } from '../rows/positions';
import type { Progress } from '../sql/session';
import { threads, type Run } from '../workers/pool';
import { readPlotted, sizeOf } from './columns';
import type { Tools } from './correlate';
import type { Fit } from './lloyd';
import type { Points, Standardised } from './points';

const mostTried = 10;

/** Refuses columns with fewer than `needed` different points, and counts them as far as `wanted`. */
async function prepare(
  tools: Tools,
  table: ProfiledTable,
  span: Span,
  columns: number[],
  needed: number,
  wanted = needed,
) {
  tools.stage('Reading', 0.2);
  const plotted = await readPlotted(tools.session, table, span, columns);
  const points = await tools.run('standardise', plotted, wanted);
  const variables = plotted.map(({ axis }) => axis.name);
  const names = variables.join(', ');
  if (points.distinct === 0)
    throw new AssayError('invalid_input', `No row has a value in each of ${names}. Choose other columns.`);
  if (points.distinct < needed) {
    throw new AssayError(
      'invalid_input',
      `The rows have only ${counted(points.distinct, 'distinct point')} in ${names}, which is too few for ${needed} clusters. Choose fewer clusters, or other columns.`,
    );
  }
  return { plotted, points, variables };
}

/** Each restart has its own seed, and the first of the best wins, so the number of threads changes nothing. */
async function bestFit(
  run: Run,
  { sample, even }: Standardised,
  clusters: number,
  restarts: number,
  progress?: Progress,
) {
  const seeds = [...Array(clusters === 1 ? 1 : restarts).keys()];
  const fits = await inParallel(seeds, threads * 2, (seed) => run('fitOnce', sample, even, clusters, seed), progress);
  return fits.reduce((best: Fit, fit) => (fit.inertia < best.inertia ? fit : best));
}

const sizeIfSample = (part: Points, all: Points) => (part.count < all.count ? part.count : null);

export async function cluster(
  tools: Tools,
  table: ProfiledTable,
  span: Span,
  columns: number[],
  clusters: number,
): Promise<Omit<Clustering, keyof Stored>> {
  const { plotted, points, variables } = await prepare(tools, table, span, columns, clusters);
  const { all, sample, even } = points;
  // Restarts on few rows cost little, and few rows have more local minima.
  const restarts = sizeIfSample(even, all) ? 24 : 100;
  const fit = await bestFit(tools.run, points, clusters, restarts, tools.stage('Fitting', 0.75));
  tools.stage('Assigning rows', 0.98);
  const { centres, ...found } = await tools.run('assignAll', plotted, points, fit.centres, span.first);
  return {
    method: 'kmeans',
    count: all.count,
    variables,
    axes: plotted.map(({ axis }) => axis),
    countLeftOut: sizeOf(span) - all.count,
    sampleSize: sizeIfSample(sample, all),
    ...found,
    model: { ...span, columns: points.columns, centres },
  };
}

export async function suggestClusters(
  tools: Tools,
  table: ProfiledTable,
  span: Span,
  columns: number[],
): Promise<Omit<ClusterSuggestion, keyof Stored>> {
  const { points, variables } = await prepare(tools, table, span, columns, 1, mostTried);
  const progress = tools.stage('Trying numbers of clusters', 0.98);
  const counts = Array.from({ length: points.distinct }, (_, index) => index + 1);
  const trials = await inParallel(counts, 2, async (clusters) => {
    const { centres, inertia } = await bestFit(tools.run, points, clusters, 10);
    progress(clusters / counts.length);
    return { clusters, inertia, silhouette: await tools.run('silhouette', points.even, centres) };
  });
  const best = trials.reduce((a, b) => ((b.silhouette ?? -1) > (a.silhouette ?? -1) ? b : a));
  return {
    variables,
    suggested: best.clusters,
    trials,
    sampleSize: sizeIfSample(points.sample, points.all),
    silhouetteSampleSize: sizeIfSample(points.even, points.all),
  };
}
