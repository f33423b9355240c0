import type { CheckSpec } from '@shared/checks/check';
import { namesLike } from '@shared/columns/names';
import { sql } from '../sql/sql';
import type { Column } from './column';
import { refuseUnsetParameters } from './custom-parameters';
import { customLogic } from './custom-rule';
import { applyFilter, withinFilter } from './filter';
import { joinOf } from './grouping';
import { judgesRows, skipped, type Logic } from './logic';
import { isCustom, paramsOf } from './rule-book';
import { ScanPlan, type CheckContext, type CheckedTable } from './scan-plan';

/** A check, ready to run. */
export interface Compiled {
  plan: ScanPlan;
  logic: Logic;
  /** The columns that it judges. */
  columnIndexes: number[];
}

/** Throws an `AssayError` that says what is wrong with the check. */
export async function compileCheck(context: CheckContext, table: CheckedTable, spec: CheckSpec): Promise<Compiled> {
  const rule = context.book.boundBy(spec);
  const plan = new ScanPlan(context, table);
  if (!context.book.isEnabled(rule)) return { plan, columnIndexes: [], logic: skipped('The rule is switched off.') };
  joinOf(rule, spec);
  if (!isCustom(rule) && rule.ifAbsent && spec.columns.some((name) => namesLike(table.columns, name).length === 0)) {
    // Wrong parameters are refused all the same.
    paramsOf(rule, spec.params);
    return { plan, columnIndexes: [], logic: rule.ifAbsent };
  }
  // Only sample rows may be tried before the parameters are filled in.
  if (isCustom(rule) && (table.profile || context.reused)) refuseUnsetParameters(rule, spec.params);

  const undecided = spec.filter?.trim() ? await applyFilter(plan, spec.filter) : undefined;
  const columns = spec.columns.map((name) => plan.column(name));
  const logic = isCustom(rule)
    ? await customLogic(plan, rule, columns, spec)
    : await rule.compile(columns as [Column], paramsOf(rule, spec.params), plan);
  const columnIndexes = [...plan.asked];
  return {
    plan,
    columnIndexes,
    logic: undecided && judgesRows(logic) ? withinFilter(plan, logic, undecided) : logic,
  };
}

/** The same columns with no rows, on which a check compiles at once. */
const withoutRows = (table: CheckedTable): CheckedTable => ({
  ...table,
  name: sql`(SELECT rowid, * FROM ${table.name} LIMIT 0)`,
  rowCount: 0,
});

/** Throws for the first check that could not run on the table. It reads no rows. */
export async function validateChecks(context: CheckContext, table: CheckedTable, specs: CheckSpec[]): Promise<void> {
  await using session = context.session.scope();
  const datasets = new Map(context.datasets.entries().map(([name, other]) => [name, withoutRows(other)]));
  for (const spec of specs) await compileCheck({ ...context, session, datasets }, withoutRows(table), spec);
}
