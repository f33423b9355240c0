import { AssayError } from '@shared/errors';
import { relationLimits, type Axis, type RowChoice } from '@shared/relations/relations';
import { formatCount } from '@shared/wording';
import { inParallel } from '../in-parallel';
import { variableAt, type ProfiledTable } from '../rows/filters';
import { inSpan, positionIn, type Span } from '../rows/positions';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { sharedDoubles } from '../workers/shared';
import type { Plotted } from './scatter';

export function spanOf({ rowCount }: ProfiledTable, { count = rowCount, sampling }: RowChoice): Span {
  const taken = Math.min(count, rowCount);
  return sampling === 'head' ? { first: 1, last: taken } : { first: rowCount - taken + 1, last: rowCount };
}

export const sizeOf = ({ first, last }: Span): number => last - first + 1;

export function axisOf(table: ProfiledTable, column: number): Axis {
  const { name, type } = variableAt(table, column);
  return { column, name, type };
}

export function checkFitsInMemory(span: Span, countColumns: number): void {
  if (sizeOf(span) * countColumns <= relationLimits.cells) return;
  throw new AssayError(
    'limit_exceeded',
    `That is more than ${formatCount(relationLimits.cells)} cells. Choose fewer columns, or fewer rows.`,
  );
}

/** A DOUBLE for each row of a span, in order, where worker threads can read it. NULL becomes NaN. */
export async function readNumbers(session: Session, table: ProfiledTable, span: Span, number: Sql) {
  const [values] = await session.doubles(
    sql`SELECT coalesce(${number}, 'nan'::DOUBLE) FROM ${table.name} WHERE ${inSpan(span)}`,
  );
  const shared = sharedDoubles(values!.length);
  shared.set(values!);
  // One test here is cheaper than reading each cell twice in SQL.
  for (let row = 0; row < shared.length; row++) if (Math.abs(shared[row]!) === Infinity) shared[row] = NaN;
  return shared;
}

export const readPlotted = (
  session: Session,
  table: ProfiledTable,
  span: Span,
  columns: number[],
): Promise<Plotted[]> =>
  inParallel(columns, 2, async (column) => ({
    axis: axisOf(table, column),
    values: await readNumbers(session, table, span, positionIn(column, variableAt(table, column))),
  }));
