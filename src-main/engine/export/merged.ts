import { AssayError } from '@shared/errors';
import type { ExportColumn } from '@shared/export';
import type { RowQuery } from '@shared/rows';
import { variableAt, type ProfiledTable } from '../rows/filters';
import { selectRows } from '../rows/page';
import { clusterOf } from '../rows/positions';
import { checkAt, fieldOf, withResults } from '../rules/row-results';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell, rowNumber } from '../sql/table';
import { isText } from '../values/value';
import { distinctNames, type Naming } from './names';
import type { Output, OutputColumn } from './output';

/** The rows of one of DuckDB's row groups. */
const sliceRows = 122_880;
/** `_x` starts an escape in a workbook. */
const simpleTag = /^(?!.*_x)\w*$/i;

function columnOf(table: ProfiledTable, chosen: ExportColumn): Naming & Omit<OutputColumn, 'name'> {
  const { alias } = chosen;
  if ('column' in chosen) {
    const { name, reading } = variableAt(table, chosen.column);
    return { alias, own: name, text: cell(chosen.column), plain: reading.plain && !isText(reading.type) };
  }
  if ('clusters' in chosen) {
    const index = clusterOf(chosen.clusters, (column) => variableAt(table, column));
    return { alias, choices: ['cluster', 'kmeans_cluster'], text: sql`(${index} + 1)::VARCHAR`, plain: true };
  }
  if (!table.results) throw new AssayError('invalid_input', 'A column of a check needs an analysisId.');
  const { name, rule, columnIndexes, outcomes } = checkAt(table.results, chosen.check);
  const subject = name ?? (columnIndexes.map((index) => table.columns[index]).join('_') || rule);
  const { field } = chosen;
  return {
    alias,
    choices: [field, `${subject}_${field}`, `${subject}_${rule}_${field}`],
    text: fieldOf(table.results, chosen.check, field),
    plain: field === 'tag_category' || (field === 'tag_value' && outcomes.every(({ tag }) => simpleTag.test(tag))),
  };
}

/** `withResults`, a range of rows at a time. */
function slicesOf({ name, rowCount }: ProfiledTable, results: Sql): Sql[] {
  return Array.from({ length: Math.ceil(rowCount / sliceRows) }, (_, index) => {
    const range = sql`WHERE rowid BETWEEN ${index * sliceRows} AND ${(index + 1) * sliceRows - 1}`;
    return sql`(SELECT rowid AS rowid, * FROM ${name} ${range}) POSITIONAL JOIN (FROM ${results} ${range})`;
  });
}

/** Source and rule columns side by side, for every row in the source's order. Without `chosen`, the table's own. */
export function merged(table: ProfiledTable, chosen?: ExportColumn[]): Output {
  chosen ??= table.columns.map((_, column) => ({ column }));
  const columns = chosen.map((each) => columnOf(table, each));
  const names = distinctNames(columns);
  const results = chosen.some((each) => 'check' in each) ? table.results : undefined;
  return {
    columns: columns.map(({ text, plain }, index) => ({ name: names[index]!, text, plain })),
    from: withResults(table, results),
    slices: results?.rows ? slicesOf(table, results.rows) : undefined,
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
      slices: undefined,
      order: sql`place`,
      row: sql`(id + 1)`,
      rowCount,
    }),
  );
}
