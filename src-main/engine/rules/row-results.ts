import { fieldsOf, hasRowResults, type CheckResult, type Outcome } from '@shared/checks/analysis';
import { AssayError } from '@shared/errors';
import type { Session } from '../sql/session';
import { anyOf, identifier, sql, type Sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';

/**
 * What some checks found. `rows` has a row for each of the table's, in its order: a check's outcome, unless it is the
 * same in all rows, and each of its outputs, which is NULL where it is the text that it replaces.
 */
export interface RowResults {
  checks: CheckResult[];
  rows: Sql | null;
}

export const outcomeColumn = (check: number): Sql => identifier(`k${check}`);
export const outputColumn = (check: number, output: number): Sql => identifier(`o${check}_${output}`);
export const varies = ({ outcomes }: CheckResult): boolean => outcomes.filter(({ count }) => count > 0).length > 1;

/** A table beside its results, to select from. It has the table's cells and `rowid`. */
export function withResults(table: Table, results?: RowResults): Sql {
  if (!results?.rows) return table.name;
  return sql`(SELECT source.rowid AS rowid, * FROM ${table.name} AS source POSITIONAL JOIN ${results.rows})`;
}

export function checkAt({ checks }: RowResults, index: number): CheckResult {
  const check = checks[index];
  if (!check)
    throw new AssayError('invalid_input', `There is no check ${index + 1}; the analysis has ${checks.length}.`);
  return check;
}

/** A row's index into the check's `outcomes`. */
export function outcomeOf(results: RowResults, index: number): Sql {
  const check = checkAt(results, index);
  return varies(check) ? outcomeColumn(index) : sql`${check.outcomes.findIndex(({ count }) => count > 0)}::INTEGER`;
}

/** Whether the check found, in a row, an outcome that passes `test`. */
export function hasOutcome(
  results: RowResults,
  index: number,
  test: (outcome: Outcome, place: number) => boolean,
): Sql {
  const { outcomes } = checkAt(results, index);
  const places = outcomes.flatMap((outcome, place) => (outcome.count > 0 && test(outcome, place) ? [place] : []));
  return places.length > 0 ? sql`${outcomeOf(results, index)} IN (${places})` : sql`false`;
}

export const isFailure = ({ category, kind }: Outcome): boolean => category === 'INVALID' && kind !== 'error';

/** The indexes of the checks that some row fails. */
export const failingChecks = ({ checks }: RowResults): number[] =>
  checks.flatMap((check, index) => (hasRowResults(check) && check.countFailed ? [index] : []));

export const fails = (results: RowResults, index?: number): Sql =>
  anyOf((index === undefined ? failingChecks(results) : [index]).map((each) => hasOutcome(results, each, isFailure)));

/** How many of a table's rows fail at least one check. */
export async function countFailing(session: Session, results: RowResults, countRows: number): Promise<number> {
  if (failingChecks(results).length === 0) return 0;
  if (!results.rows) return countRows;
  const counting = sql`SELECT count(*) AS count FROM ${results.rows} WHERE ${fails(results)}`;
  return (await session.one<{ count: number }>(counting)).count;
}

/** One part of the outcome that the check found in a row, as text. */
export function outcomeText(results: RowResults, index: number, part: 'tag' | 'category' | 'reason'): Sql {
  const texts = checkAt(results, index).outcomes.map((outcome) => outcome[part] || null);
  return sql`list_extract([${texts}]::VARCHAR[], ${outcomeOf(results, index)} + 1)`;
}

/** One of `fieldsOf` a check, as text that is NULL where it is empty. */
export function fieldOf(results: RowResults, index: number, field: string): Sql {
  const check = checkAt(results, index);
  if (!fieldsOf(check).includes(field))
    throw new AssayError('invalid_input', `The check "${check.title}" gives no column named ${field}.`);
  if (field === 'tag_value') return outcomeText(results, index, 'tag');
  if (field === 'tag_category') return outcomeText(results, index, 'category');
  const place = check.outputs.findIndex(({ name }) => name === field);
  const { replaces } = check.outputs[place]!;
  const stored = outputColumn(index, place);
  return sql`nullif(${replaces === null ? stored : sql`coalesce(${stored}, ${cell(replaces)})`}, '')`;
}
