import { AssayError } from '@shared/errors';
import type { ExportColumn } from '@shared/export';
import type { RowQuery } from '@shared/rows';
import { variableAt, type ProfiledTable } from '../rows/filters';
import { selectRows } from '../rows/page';
import { checkAt, fieldOf, withResults } from '../rules/row-results';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, rowNumber } from '../sql/table';
import { isText } from '../values/value';
import { distinctNames, type Naming } from './names';
import type { Output, OutputColumn } from './output';

function columnOf(table: ProfiledTable, chosen: ExportColumn): Naming & Omit<OutputColumn, 'name'> {
  const { alias } = chosen;
  if ('column' in chosen) {
    const { name, reading } = variableAt(table, chosen.column);
    return { alias, own: name, text: cell(chosen.column), plain: reading.plain && !isText(reading.type) };
  }
  if (!table.results) throw new AssayError('invalid_input', 'A column of a check needs an analysisId.');
  const { name, rule, columnIndexes } = checkAt(table.results, chosen.check);
  const subject = name ?? (columnIndexes.map((index) => table.columns[index]).join('_') || rule);
  const { field } = chosen;
  return {
    alias,
    choices: [field, `${subject}_${field}`, `${subject}_${rule}_${field}`],
    text: fieldOf(table.results, chosen.check, field),
  };
}

/** Source and rule columns side by side, for every row in the source's order. Without `chosen`, the table's own. */
export function merged(table: ProfiledTable, chosen?: ExportColumn[]): Output {
  chosen ??= table.columns.map((_, column) => ({ column }));
  const columns = chosen.map((each) => columnOf(table, each));
  const names = distinctNames(columns);
  return {
    columns: columns.map(({ text, plain }, index) => ({ name: names[index]!, text, plain })),
    from: chosen.some((each) => 'check' in each) ? withResults(table, table.results) : table.name,
    row: rowNumber,
    rowCount: table.rowCount,
  };
}

/** Lends the merged columns of the rows that a query picks. */
export function withMerged<T>(
  session: Session,
  table: ProfiledTable,
  { query, columns }: { query: RowQuery; columns?: ExportColumn[] },
  work: (output: Output) => Promise<T>,
): Promise<T> {
  const whole = merged(table, columns);
  if (query.filters.length === 0 && !query.sort) return work(whole);
  return session.withStored(selectRows(table, query), (picked, rowCount) =>
    work({
      ...whole,
      from: sql`${whole.from} AS whole JOIN (SELECT rowid AS place, id FROM ${picked}) ON id = whole.rowid`,
      order: sql`place`,
      row: sql`(id + 1)`,
      rowCount,
    }),
  );
}
