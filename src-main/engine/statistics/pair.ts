import { AssayError } from '@shared/errors';
import { treatmentOf, type Category, type PairDetail } from '@shared/relations/relations';
import type { RowFilter } from '@shared/rows/rows';
import { sum, totalCount } from '@shared/sum';
import { conditionOf, variableAt, type ProfiledTable } from '../rows/filters';
import { positionIn, type Span } from '../rows/positions';
import type { Session } from '../sql/session';
import { allOf, sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { valueOf } from '../values/value';
import { withWorkers, type Run } from '../workers/pool';
import { whyUnsuited } from './association';
import { axisOf, readPlotted } from './columns';

const mostCategories = 30;

type Value = string | boolean;
type Group = Extract<PairDetail, { kind: 'groups' }>['groups'][number];

const categoryOf = (column: number, value: Value, count: number): Category => ({
  label: String(value),
  count,
  filter: { kind: 'equals', column, value },
});

/** The rows behind one cell of a correlation matrix, summed up for drawing. */
export async function pairDetail(
  session: Session,
  table: ProfiledTable,
  span: Span,
  x: number,
  y: number,
): Promise<PairDetail> {
  const [xIsNumber, yIsNumber] = [x, y].map((column) => {
    const variable = variableAt(table, column);
    if (treatmentOf(variable) === 'unsuited') throw new AssayError('invalid_input', whyUnsuited(variable.name));
    return treatmentOf(variable) === 'number';
  });
  const filters: RowFilter[] = [{ kind: 'complete', columns: [...new Set([x, y])] }];
  if (span.first > 1 || span.last < table.rowCount) filters.push({ kind: 'span', ...span });

  if (xIsNumber && yIsNumber) {
    const draw = async (run: Run) => {
      const [across, up] = await readPlotted(session, table, span, [x, y]);
      return run('scatterOf', across!, up!, span.first);
    };
    const scatter = await withWorkers(session.signal, draw, 1);
    const count = scatter.points.length + sum(scatter.cells, (each) => each[2]);
    return { kind: 'scatter', count, filters, scatter };
  }

  const [first, second] = xIsNumber ? [y, x] : [x, y];
  const value = (column: number) => valueOf(cell(column), variableAt(table, column).reading);
  const withNumber = xIsNumber || yIsNumber;
  const rows = sql`SELECT ${value(first)} AS a, ${withNumber ? positionIn(second, variableAt(table, second)) : value(second)} AS b
    FROM ${table.name} WHERE ${allOf(filters.map((filter) => conditionOf(table, filter)))}`;
  await using scope = session.scope();
  const { name: pairs, rowCount: count } = await scope.store(rows);
  const commonest = (side: Sql, ...more: Sql[]) =>
    sql`SELECT ${[sql`${side} AS value`, sql`count(*) AS count`, ...more]} FROM ${pairs}
        GROUP BY value ORDER BY count DESC, value LIMIT ${mostCategories}`;
  if (withNumber) {
    const summary = sql`favg(b) AS mean, stddev_samp(b) AS stdDev, min(b) AS min, max(b) AS max,
        quantile_cont(b, 0.25) AS q1, quantile_cont(b, 0.5) AS median, quantile_cont(b, 0.75) AS q3`;
    const found = await session.rows<Group & { value: Value }>(commonest(sql`a`, summary));
    const groups = found.map(({ value, ...group }) => ({ ...group, ...categoryOf(first, value, group.count) }));
    const countOther = count - totalCount(groups);
    const [category, value] = [axisOf(table, first), axisOf(table, second)];
    return { kind: 'groups', count, filters, category, value, groups, countOther };
  }
  const across = await session.tuples<[Value, number]>(commonest(sql`a`));
  const down = await session.tuples<[Value, number]>(commonest(sql`b`));
  const cells = await session.tuples<[Value, Value, number]>(sql`SELECT a, b, count(*) FROM ${pairs}
      WHERE a IN (SELECT value FROM (${commonest(sql`a`)})) AND b IN (SELECT value FROM (${commonest(sql`b`)})) GROUP BY a, b`);
  const counts = across.map(([a]) => down.map(([b]) => cells.find((each) => each[0] === a && each[1] === b)?.[2] ?? 0));
  const side = (column: number, found: [Value, number][]) => ({
    ...axisOf(table, column),
    categories: found.map((each) => categoryOf(column, ...each)),
  });
  const countOther = count - sum(counts.flat());
  return { kind: 'counts', count, filters, x: side(x, across), y: side(y, down), counts, countOther };
}
