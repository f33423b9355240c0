import { counted } from '@shared/wording';
import { sql } from '../../sql/sql';
import { cell, type Table } from '../../sql/table';
import type { Source } from '../format';
import type { Layout } from './layout';

/**
 * Leaves out the nameless, empty columns that trailing delimiters make at the right. Returns how many of the nameless
 * columns that remain are filled only by long rows. `filledByLongRows` counts those rows' filled cells in each column.
 */
export async function settleNamelessColumns(
  { session, notes }: Source,
  table: Table,
  { header, headerRows, width }: Layout,
  filledByLongRows: number[],
): Promise<number> {
  const named = Math.max(1, headerRows > 0 ? header.findLastIndex(Boolean) + 1 : width - 1);
  const nameless = [...table.columns.keys()].slice(named);
  if (nameless.length === 0) return 0;
  const [filled = []] = await session.tuples<number[]>(
    sql`SELECT ${nameless.map((index) => sql`(count(*) FILTER (trim(${cell(index)}, ${' \t'}) <> ''))::DOUBLE`)} FROM ${table.name}`,
  );
  const used = filled.findLastIndex((count) => count > 0) + 1;
  const unused = nameless.length - used;
  table.columns.length -= unused;
  if (unused > 0) {
    const message = `Left out ${counted(unused, 'column')} at the end, with no name and nothing in any row.`;
    notes.add('trailing_delimiter', message, unused);
  }
  return used - 1 - filled.findLastIndex((count, index) => count > (filledByLongRows[named + index] ?? 0));
}
