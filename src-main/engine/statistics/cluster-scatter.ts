import type { Scatter } from '@shared/relations/relations';
import type { ClusterModel } from '@shared/rows/rows';
import { variableAt, type ProfiledTable } from '../rows/filters';
import { clusterOf } from '../rows/positions';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { withWorkers } from '../workers/pool';
import { readNumbers, readPlotted } from './columns';
import { completeRows } from './scatter';

/** The clusters of a model, seen along any two columns. */
export async function clusterScatter(
  session: Session,
  table: ProfiledTable,
  model: ClusterModel,
  x: number,
  y: number,
): Promise<Scatter> {
  const span = { first: model.first, last: Math.min(model.last, table.rowCount) };
  const [across, up] = await readPlotted(session, table, span, [x, y]);
  const label = clusterOf(model, (column) => variableAt(table, column));
  const clusters = await readNumbers(session, table, span, sql`${label}::DOUBLE`);
  const drawn = completeRows([clusters, across!.values, up!.values]);
  const groups = new Uint8Array(drawn.length);
  for (let index = 0; index < drawn.length; index++) groups[index] = clusters[drawn[index]!]!;
  return withWorkers(
    session.signal,
    (run) => run('scatterOf', across!, up!, span.first, drawn, groups, model.centres.length),
    1,
  );
}
