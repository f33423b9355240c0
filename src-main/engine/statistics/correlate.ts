import type { Variable } from '@shared/columns/profile';
import { treatmentOf, type Correlation, type CorrelationMethod } from '@shared/relations/relations';
import { inParallel } from '../in-parallel';
import { variableAt, type ProfiledTable } from '../rows/filters';
import { positionIn, type Span } from '../rows/positions';
import type { Progress, Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { isTemporal, valueOf } from '../values/value';
import { threads, type Run } from '../workers/pool';
import type { Association, Series } from './association';
import { readNumbers, sizeOf } from './columns';

/** What the statistics work with. `stage` starts a stage that takes the progress up to `until`. */
export interface Tools {
  session: Session;
  run: Run;
  stage: (name: string, until: number) => Progress;
}

/** A DOUBLE that keeps a column's values apart and, for numbers, at their distances from one another. */
function numberFor(column: number, variable: Variable): Sql {
  const { type, reading, min, max } = variable;
  const value = valueOf(cell(column), reading);
  if (treatmentOf(variable) !== 'number')
    return sql`CASE WHEN ${value} IS NOT NULL THEN (hash(${value}) >> 11)::DOUBLE END`;
  if (isTemporal(type)) return sql`epoch_us(${value})::DOUBLE`;
  // Integers past 2^53 would lose their last digits.
  if (type === 'integer' && Number(min) * Number(max) > 2 ** 100) return sql`(${value} - ${BigInt(min!)})::DOUBLE`;
  return positionIn(column, variable);
}

export async function correlate(
  { session, run, stage }: Tools,
  table: ProfiledTable,
  span: Span,
  columns: number[],
  methods: CorrelationMethod[],
): Promise<Correlation[]> {
  const needsRanks = methods.some((method) => method !== 'pearson');
  const read = async (column: number): Promise<Series> => {
    const variable = variableAt(table, column);
    const [name, treatment] = [variable.name, treatmentOf(variable)];
    const values = await readNumbers(session, table, span, numberFor(column, variable));
    if (treatment === 'category') return { name, treatment, values, ...(await run('rank', values)) };
    return treatment === 'number' && needsRanks
      ? { name, treatment, values, ranks: await run('rank', values) }
      : { name, treatment, values };
  };
  const series = await inParallel(columns, threads, read, stage('Reading', 0.3));

  const found = columns.map((): Association[] => []);
  const pairs = columns.flatMap((_, a) => columns.slice(a).map((_, after) => [a, a + after] as const));
  const associate = async ([a, b]: readonly [number, number]) => {
    found[a]![b] = found[b]![a] = await run('associate', series[a]!, series[b]!, methods);
  };
  await inParallel(pairs, threads * 2, associate, stage('Correlating', 0.98));

  const matrix = <Cell>(pick: (association: Association) => Cell) => found.map((row) => row.map(pick));
  return methods.map((method, index) => ({
    method,
    count: sizeOf(span),
    variables: series.map(({ name }) => name),
    coefficients: matrix(({ values }) => values[index] ?? null),
    counts: matrix(({ count }) => count),
    measures: matrix(({ measure }) => measure),
    reasons: matrix(({ reason }) => reason),
  }));
}
