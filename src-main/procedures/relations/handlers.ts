import { randomUUID } from 'node:crypto';
import { AssayError } from '@shared/errors';
import type { Job, JobType } from '@shared/activity/job';
import { relations } from '@shared/relations/procedures';
import type { Variable } from '@shared/columns/profile';
import {
  defaultColumns,
  relationLimits,
  type Relations,
  type RowChoice,
  type Stored,
} from '@shared/relations/relations';
import { variableAt, type ProfiledTable } from '../../engine/rows/filters';
import type { Span } from '../../engine/rows/positions';
import { cluster, suggestClusters } from '../../engine/statistics/cluster';
import { clusterScatter } from '../../engine/statistics/cluster-scatter';
import { checkFitsInMemory, sizeOf, spanOf } from '../../engine/statistics/columns';
import { correlate, type Tools } from '../../engine/statistics/correlate';
import { pairDetail } from '../../engine/statistics/pair';
import { withWorkers } from '../../engine/workers/pool';
import type { Context } from '../context';
import { family } from '../family';
import { useQueriedTable } from '../rows/queried-table';

type Kind = keyof Relations;
type Result<Of extends Kind> = NonNullable<Relations[Of]>;
/** `readings` is how the columns were read when it was worked out. */
type Kept<Of extends Kind> = { readings: string; result: Result<Of> };

/** What to work out for a table. `settings` is all that matters besides the columns and rows. */
type Plan<Of extends Kind> = (
  table: ProfiledTable,
  span: Span,
) => { columns: number[]; settings?: unknown; compute: (tools: Tools) => Promise<Omit<Result<Of>, keyof Stored>> };

const jobs: Record<Kind, [JobType, string]> = {
  correlations: ['correlate', 'Correlate'],
  clustering: ['cluster', 'Cluster'],
  suggestion: ['cluster', 'Suggest a number of clusters for'],
};

const readingsOf = (variables: Variable[], columns: number[]) =>
  JSON.stringify(columns.map((column) => variables[column]?.reading));

function start<Of extends Kind>(
  context: Context,
  kind: Of,
  { datasetId, count, sampling }: RowChoice & { datasetId: string },
  plan: Plan<Of>,
): Promise<Job> {
  const [type, verb] = jobs[kind];
  const title = `${verb} ${context.datasets.get(datasetId).name}`;
  const rows = { count, sampling };
  return context.jobs.add({ type, title, datasetId, requestedBy: context.user }, ({ session, signal, stage }) =>
    useQueriedTable(context, datasetId, undefined, async (table, version) => {
      const span = spanOf(table, rows);
      const { columns, settings, compute } = plan(table, span);
      for (const column of columns) variableAt(table, column);
      checkFitsInMemory(span, columns.length);
      const readings = readingsOf(table.variables, columns);
      const { result } = await context.derived.obtain(
        version.id,
        kind,
        [columns, readings, rows, settings],
        async () => {
          const found = await withWorkers(signal, (run) => compute({ session, run, stage }));
          const stored: Stored = { id: randomUUID(), createdAt: context.now(), stale: false, columns, rows };
          return { readings, result: { ...found, ...stored } };
        },
      );
      return { relationId: result.id };
    }),
  );
}

async function latest<Of extends Kind>(
  context: Context,
  datasetId: string,
  kind: Of,
  id?: string,
  anyVersion = false,
): Promise<Result<Of> | null> {
  const { version } = context.datasets.get(datasetId);
  const { variables } = await context.results.profileOf(version);
  const suits = id === undefined ? undefined : ({ result }: Kept<Of>) => result.id === id;
  const kept = await context.derived.latest(version.id, kind, suits);
  if (kept) return { ...kept.result, stale: kept.readings !== readingsOf(variables, kept.result.columns) };
  if (id === undefined && !anyVersion) return null;
  const versionIds = context.datasets.versionsOf(datasetId).map((other) => other.id);
  const other = await context.derived.latest(versionIds, kind, suits);
  return other ? { ...other.result, stale: true } : null;
}

export default family(relations, {
  'relations.get': async ({ datasetId, relationId, anyVersion }, context) => ({
    correlations: await latest(context, datasetId, 'correlations', relationId, anyVersion),
    clustering: await latest(context, datasetId, 'clustering', relationId, anyVersion),
    suggestion: await latest(context, datasetId, 'suggestion', relationId, anyVersion),
  }),

  'relations.correlate': (request, context) =>
    start(context, 'correlations', request, (table, span) => {
      const methods = [...new Set(request.methods)];
      const fitting = Math.max(2, Math.floor(relationLimits.cells / sizeOf(span)));
      const columns =
        request.columns ?? defaultColumns(table.variables, Math.min(relationLimits.defaultColumns, fitting));
      if (columns.length < 2)
        throw new AssayError('invalid_input', 'Correlation needs two columns of numbers, dates or categories.');
      const countColumnsLeftOut = request.columns
        ? 0
        : defaultColumns(table.variables, Infinity).length - columns.length;
      return {
        columns,
        settings: [methods, countColumnsLeftOut],
        compute: async (tools) => ({
          matrices: await correlate(tools, table, span, columns, methods),
          countColumnsLeftOut,
        }),
      };
    }),

  'relations.pair': ({ datasetId, x, y, ...rows }, context) =>
    useQueriedTable(context, datasetId, undefined, (table) =>
      pairDetail(context.database.interactive(), table, spanOf(table, rows), x, y),
    ),

  'relations.cluster': ({ columns, clusters, ...request }, context) =>
    start(context, 'clustering', request, (table, span) => ({
      columns,
      settings: clusters,
      compute: (tools) => cluster(tools, table, span, columns, clusters),
    })),

  'relations.clusterScatter': ({ datasetId, model, x, y }, context) =>
    useQueriedTable(context, datasetId, undefined, (table) =>
      clusterScatter(context.database.interactive(), table, model, x, y),
    ),

  'relations.suggestClusters': ({ columns, ...request }, context) =>
    start(context, 'suggestion', request, (table, span) => ({
      columns,
      compute: (tools) => suggestClusters(tools, table, span, columns),
    })),

  async 'relations.svg'({ datasetId, relationId, chart, method, ...size }, context) {
    const stored = await latest(context, datasetId, chart, relationId);
    const result =
      stored && 'matrices' in stored ? stored.matrices.find((each) => !method || each.method === method) : stored;
    if (!result) throw new AssayError('not_found', 'There is no such result yet. Run the analysis first.');
    return withWorkers(undefined, (run) => run('svgOf', result, size), 1);
  },
});
