import { AssayError } from '@shared/errors';
import type { Variable } from '@shared/columns/profile';
import type { ClusterModel } from '@shared/rows/rows';
import { identifier, join, sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { isNumeric, isTemporal, positionOf, valueOf } from '../values/value';

/** Row numbers, counted from 1 and inclusive. */
export interface Span {
  first: number;
  last: number;
}

export const inSpan = ({ first, last }: Span): Sql => sql`rowid BETWEEN ${first - 1} AND ${last - 1}`;

/** Where a cell lies on its column's axis. It may be infinite. */
export function positionIn(column: number, { name, type, reading }: Variable): Sql {
  if (!isNumeric(type) && !isTemporal(type))
    throw new AssayError('invalid_input', `${name} does not hold numbers or dates. Choose a column that does.`);
  return positionOf(valueOf(cell(column), reading), type);
}

export function hasFiniteValue(column: number, { type, reading }: Variable): Sql {
  const value = valueOf(cell(column), reading);
  return type === 'number' ? sql`isfinite(${value})` : sql`${value} IS NOT NULL`;
}

/**
 * The index of a row's cluster, or NULL if it has none. This is the arithmetic of `standardise` and `nearest` in
 * engine/statistics, step for step, so that both give every row the same cluster.
 */
export function clusterOf(model: ClusterModel, variableAt: (column: number) => Variable): Sql {
  const names = model.columns.map((_, index) => identifier(`z${index}`));
  const scores = model.columns.map(
    ({ column, mean, scale }, index) =>
      sql`${names[index]!} := (${positionIn(column, variableAt(column))} - ${mean}::DOUBLE) / ${scale}::DOUBLE`,
  );
  const distances = model.centres.map((centre) =>
    join(
      centre.map((at, index) => sql`(p.${names[index]!} - ${at}::DOUBLE) * (p.${names[index]!} - ${at}::DOUBLE)`),
      sql` + `,
    ),
  );
  // One-element lists give the scores and the distances names, so that each is worked out once.
  const measured = sql`list_transform([struct_pack(${scores})], lambda p: [${distances}])`;
  const nearest = sql`CASE WHEN isfinite(d[1]) THEN list_position(d, list_min(d)) - 1 END`;
  return sql`(CASE WHEN ${inSpan(model)} THEN list_transform(${measured}, lambda d: ${nearest})[1] END)`;
}
