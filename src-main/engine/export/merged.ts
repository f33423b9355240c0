import { AssayError } from '@shared/errors';
import type { ExportColumn } from '@shared/export/export';
import type { RowQuery } from '@shared/rows/rows';
import { variableAt, type ProfiledTable } from '../rows/filters';
import { selectRows } from '../rows/page';
import { clusterOf } from '../rows/positions';
import { checkAt, fieldOf, withResults } from '../rules/row-results';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell, rowNumber, rowsWhere } from '../sql/table';
import { isText } from '../values/value';
import { distinctNames, type Naming } from './names';
import type { Output, OutputColumn } from './output';
import { inRange } from './slices';

/** `_x` starts an escape in a workbook. */
const simpleTag = /^(?!.*_x)\w*$/i;

function columnOf(table: ProfiledTable, chosen: ExportColumn): Naming & Omit<OutputColumn, 'name'> {
  const { alias } = chosen;
  if ('column' in chosen) {
    const { name, reading } = variableAt(table, chosen.column);
    const [plain, isString] = [reading.plain && !isText(reading.type), reading.type === 'string'];
    return { alias, own: name, text: cell(chosen.column), plain, isString };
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

/** `withResults`, for a range of rows. */
function sliceOf(table: ProfiledTable, results: Sql | null | undefined, range: Sql): Sql {
  const rows = rowsWhere(table, range, true);
  return results ? sql`${rows} POSITIONAL JOIN (FROM ${results} WHERE ${range})` : rows;
}

/** Source and rule columns side by side, for every row in the source's order. Without `chosen`, the table's own. */
export function merged(table: ProfiledTable, chosen?: ExportColumn[]): Output {
  chosen ??= table.columns.map((_, column) => ({ column }));
  const columns = chosen.map((each) => columnOf(table, each));
  const names = distinctNames(columns);
  const results = chosen.some((each) => 'check' in each) ? table.results : undefined;
  return {
    columns: columns.map(({ text, plain, isString }, index) => ({ name: names[index]!, text, plain, isString })),
    from: withResults(table, results),
    slice: (start, end) => sliceOf(table, results?.rows, inRange(start, end)),
    row: rowNumber,
    rowCount: table.rowCount,
  };
}

/** The merged columns of the rows that a query picks. */
export async function mergedRows(
  session: Session,
  table: ProfiledTable,
  { query, columns }: { query: RowQuery; columns?: ExportColumn[] },
): Promise<Output> {
  const whole = merged(table, columns);
  if (query.filters.length === 0 && !query.sort) return whole;
  const { name, rowCount } = await session.store(selectRows(table, query));
  const from = sql`${whole.from} AS whole JOIN (SELECT rowid AS place, id FROM ${name}) ON id = whole.rowid`;
  return { columns: whole.columns, from, order: sql`place`, row: sql`(id + 1)`, rowCount };
}
