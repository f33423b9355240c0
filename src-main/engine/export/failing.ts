import { isDeepStrictEqual } from 'node:util';
import { hasRowResults } from '@shared/checks/analysis';
import { conditionOf, type ProfiledTable } from '../rows/filters';
import { checkAt, fails, outcomeText, varies, type RowResults } from '../rules/row-results';
import type { Session } from '../sql/session';
import { allOf, identifier, join, sql, type Sql } from '../sql/sql';
import { cell, rowNumber } from '../sql/table';
import type { Output } from './output';
import { slicesOf } from './slices';

export interface Checked {
  dataset: string;
  table: ProfiledTable;
  results: RowResults;
  /** Indexes. Without them, all. */
  checks?: number[];
}

const header = ['row', 'column', 'value', 'rule', 'reason', 'check', 'severity'] as const;

/** Whether a table with these columns is one that `failingLines` made. */
export const isFailingHeader = (columns: string[]): boolean =>
  isDeepStrictEqual(columns.slice(columns[0] === 'dataset' ? 1 : 0), header);

/** Each check in a query holds memory of its own until the query ends. */
const checksAtOnce = 20;

/** The rows that one check blames, if any, with their value and the reason. */
function blamed({ table, results }: Checked, index: number): Sql | undefined {
  const check = checkAt(results, index);
  const cells = check.columnIndexes.map((column) => sql`coalesce(${cell(column)}, '')`);
  const value = cells.length > 0 ? sql`nullif(concat_ws(', ', ${cells}), '')` : sql`NULL::VARCHAR`;
  const select = (reason: Sql, from: Sql, where: Sql) =>
    sql`SELECT ${rowNumber} AS source_row, ${value} AS value, ${reason} AS reason FROM ${from} WHERE ${where}`;
  if (hasRowResults(check) && check.countFailed) {
    const reason = outcomeText(results, index, 'reason');
    if (!varies(check)) return select(reason, table.name, sql`true`);
    // Only this check's results are named, since `withResults` for each of many checks takes minutes to plan.
    const failing = sql`SELECT rowid AS id, ${reason} AS why FROM ${results.rows} WHERE ${fails(results, index)}`;
    return select(sql`why`, sql`${table.name}, (${failing})`, sql`rowid = id`);
  }
  if (check.status !== 'failed' || !check.evidence) return undefined;
  return select(sql`${check.message}`, table.name, allOf(check.evidence.map((filter) => conditionOf(table, filter))));
}

/** A line for each check that each row fails, by dataset, then row, then check. */
export async function failingLines(session: Session, all: Checked[]): Promise<Output> {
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

  const columns = (all.length > 1 ? (['dataset', ...header] as const) : header).map((name) => {
    if (name === 'row') return { name, text: sql`source_row::VARCHAR`, plain: true };
    if (name === 'value' || name === 'reason') return { name, text: identifier(name) };
    return { name, text: sql`list_extract([${found.map(({ labels }) => labels[name])}]::VARCHAR[], place + 1)` };
  });
  await using scope = session.scope();
  const unsorted = await scope.create([
    sql`part INTEGER, place INTEGER, source_row BIGINT, value VARCHAR, reason VARCHAR`,
  ]);
  for (let start = 0; start < lines.length; start += checksAtOnce)
    await scope.run(sql`INSERT INTO ${unsorted} ${join(lines.slice(start, start + checksAtOnce), sql` UNION ALL `)}`);
  const { name: from, rowCount } = await session.store(sql`FROM ${unsorted} ORDER BY part, source_row, place`);
  return { columns, from, slice: slicesOf(from), row: sql`source_row`, rowCount };
}
