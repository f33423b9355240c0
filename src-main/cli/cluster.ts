import { Command } from 'commander';
import { formatPosition } from '@shared/charts/text';
import type { Clustering, ClusterSuggestion } from '@shared/relations/relations';
import { counted, formatCount } from '@shared/wording';
import { repeated } from './columns';
import { wholeNumber } from './import-options';
import { saveChart, withColumns, withRelationOptions, type RelationOptions } from './relations';
import { layOut, print, printJson } from './terminal';

function describe({ count, axes, variables, clusters, countLeftOut, sampleSize }: Clustering): string {
  const lines = clusters.map(({ size, centroid }, index) => [
    String(index + 1),
    formatCount(size),
    ...centroid.map((at, axis) => formatPosition(at, axes[axis]!.type)),
  ]);
  const header = ['Cluster', 'Rows', ...variables];
  return [
    `${counted(count, 'row')} in ${counted(clusters.length, 'cluster')}\n`,
    countLeftOut > 0 ? `Left out ${counted(countLeftOut, 'row')} with a missing, mismatched or infinite cell.\n` : '',
    sampleSize ? `Fitted on a seeded sample of ${counted(sampleSize, 'row')}; every row was then assigned.\n` : '',
    `\n${layOut([header, ...lines], [...header.keys()])}`,
  ].join('');
}

function describeSuggestion({ suggested, trials }: ClusterSuggestion): string {
  const lines = trials.map(({ clusters, inertia, silhouette }) => [
    String(clusters),
    inertia.toFixed(1),
    silhouette?.toFixed(3) ?? '-',
  ]);
  return `\nSuggested: ${counted(suggested, 'cluster')}\n${layOut([['Clusters', 'Inertia', 'Silhouette'], ...lines], [0, 1, 2])}`;
}

export const clusterCommand = withRelationOptions(
  new Command('cluster')
    .summary('groups of rows that lie near one another')
    .description(
      'Example: assay cluster orders.csv --columns quantity,billed --clusters 4\n\nk-means on standardised columns.',
    )
    .requiredOption('--columns <x,y>', 'two or more columns of numbers or dates', repeated)
    .option('--clusters <count>', 'from 1 to 25', wholeNumber, 3)
    .option('--suggest', 'also try 1 to 10 clusters, and suggest a number'),
).action((file: string, options: RelationOptions & { clusters: number; suggest?: boolean }) =>
  withColumns(file, options, async (assay, { columns = [], ...request }) => {
    const { datasetId } = request;
    await assay.runJob('relations.cluster', { ...request, columns, clusters: options.clusters });
    if (options.suggest) await assay.runJob('relations.suggestClusters', { ...request, columns });
    if (options.svg) await saveChart(assay, options.svg, { datasetId, chart: 'clustering' });
    const { clustering, suggestion } = await assay.call('relations.get', { datasetId });
    if (!options.json) return print(describe(clustering!) + (suggestion ? describeSuggestion(suggestion) : ''));
    const { method, count, variables, clusters, countLeftOut, sampleSize, inertia } = clustering!;
    const { suggested, trials } = suggestion ?? {};
    await printJson({ method, count, variables, clusters, countLeftOut, sampleSize, inertia, suggested, trials });
  }),
);
