import { hasRowResults } from '@shared/analysis';
import { conditionOf, type ProfiledTable } from '../rows/filters';
import { checkAt, fails, outcomeText, withResults, type RowResults } from '../rules/row-results';
import type { Session } from '../sql/session';
import { allOf, identifier, join, sql, type Sql } from '../sql/sql';
import { cell, rowNumber } from '../sql/table';
import type { Output } from './output';

export interface Checked {
  dataset: string;
  table: ProfiledTable;
  results: RowResults;
  /** Indexes. Without them, all. */
  checks?: number[];
}

/** The rows that one check blames, if any, with their value and the reason. */
function blamed({ table, results }: Checked, index: number): Sql | undefined {
  const check = checkAt(results, index);
  const cells = check.columnIndexes.map((column) => sql`coalesce(${cell(column)}, '')`);
  const value = cells.length > 0 ? sql`nullif(concat_ws(', ', ${cells}), '')` : sql`NULL::VARCHAR`;
  const select = (reason: Sql, from: Sql, where: Sql) =>
    sql`SELECT ${rowNumber} AS source_row, ${value} AS value, ${reason} AS reason FROM ${from} WHERE ${where}`;
  if (hasRowResults(check) && check.countFailed)
    return select(outcomeText(results, index, 'reason'), withResults(table, results), fails(results, index));
  if (check.status !== 'failed' || !check.evidence) return undefined;
  return select(sql`${check.message}`, table.name, allOf(check.evidence.map((filter) => conditionOf(table, filter))));
}

/** Lends a line for each check that each row fails, by dataset, then row, then check. */
export function withFailing<T>(session: Session, all: Checked[], work: (output: Output) => Promise<T>): Promise<T> {
  const found = all.flatMap((checked, part) =>
    (checked.checks ?? [...checked.results.checks.keys()]).flatMap((index) => {
      const rows = blamed(checked, index);
      if (!rows) return [];
      const { rule, title, severity, columnIndexes } = checkAt(checked.results, index);
      const column = columnIndexes.map((each) => checked.table.columns[each]).join(', ') || null;
      return [{ rows, part, labels: { dataset: checked.dataset, column, rule, check: title, severity } }];
    }),
  );
  const lines = found.map(({ rows, part }, place) => sql`SELECT ${part} AS part, ${place} AS place, * FROM (${rows})`);
  const none = sql`SELECT 0 AS part, 0 AS place, 0 AS source_row, '' AS value, '' AS reason WHERE false`;
  const query = sql`FROM (${join([none, ...lines], sql` UNION ALL `)}) ORDER BY part, source_row, place`;

  const stored = (name: string) => ({ name, text: identifier(name) });
  const label = (name: keyof (typeof found)[number]['labels']) => ({
    name,
    text: sql`list_extract([${found.map(({ labels }) => labels[name])}]::VARCHAR[], place + 1)`,
  });
  const columns = [
    ...(all.length > 1 ? [label('dataset')] : []),
    { name: 'row', text: sql`source_row::VARCHAR`, plain: true },
    ...[label('column'), stored('value'), label('rule'), stored('reason'), label('check'), label('severity')],
  ];
  return session.withStored(query, (from, rowCount) => work({ columns, from, row: sql`source_row`, rowCount }));
}
