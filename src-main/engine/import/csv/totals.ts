import type { Session } from '../../sql/session';
import { anyOf, sql } from '../../sql/sql';
import { cell, type Table } from '../../sql/table';
import { asNumber, currencyIn } from '../../values/number';
import { kindOf } from './cell-kind';

/** Whether a number in the table's last row is the sum of those above it. A label is not enough: Total is a company. */
export async function lastRowAddsUp(session: Session, table: Table, cells: string[]): Promise<boolean> {
  const last = table.rowCount - 1;
  const numeric = [...cells.entries()].filter(
    ([index, text]) => index < table.columns.length && kindOf(text) === 'number',
  );
  const sums = numeric.slice(0, 10).flatMap(([index, text]) =>
    (['.', ','] as const).map((decimalMark) => {
      const value = asNumber(cell(index), {
        type: 'number',
        decimalMark,
        currency: currencyIn(text),
        markers: [],
        plain: false,
      });
      const stated = sql`max(${value}) FILTER (rowid = ${last})`;
      return sql`${stated} <> 0 AND abs(sum(${value}) FILTER (rowid < ${last}) - ${stated}) <= abs(${stated}) * 1e-6`;
    }),
  );
  if (last < 2 || sums.length === 0) return false;
  const { addsUp } = await session.one<{ addsUp: boolean | null }>(
    sql`SELECT ${anyOf(sums)} AS addsUp FROM ${table.name}`,
  );
  return addsUp === true;
}
