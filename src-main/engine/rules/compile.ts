import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { listed, type FileRule } from './built-in';
import type { Column } from './column';
import { refuseUnsetParameters } from './custom-parameters';
import { customLogic } from './custom-rule';
import { applyFilter, withinFilter } from './filter';
import { joinOf } from './grouping';
import { judgesRows, type Logic } from './logic';
import { isCustom, isFileRule, paramsOf, type RuleBook } from './rule-book';
import { indexOfName } from '../../../src-shared/columns/names';
import { ScanPlan, type CheckedTable, type Environment } from './scan-plan';

/** A check, ready to run. */
export interface Compiled {
  plan: ScanPlan;
  logic: Logic;
  /** The columns that it judges. */
  columnIndexes: number[];
}

function judgeFile(plan: ScanPlan, rule: FileRule, spec: CheckSpec): Compiled {
  if (spec.filter?.trim())
    throw new AssayError('invalid_input', 'A file-level rule is judged from the profile, so it takes no filter.');
  const params = paramsOf(rule, spec.params);
  const profile = plan.table.profile!;
  const { columns } = plan.table;
  const columnIndexes = spec.columns.map((name) => indexOfName(columns, name));
  const [column = 0] = columnIndexes;
  if (column < 0) {
    const namesakes = columns.filter((name) => indexOfName([name], spec.columns[0]!) === 0);
    if (namesakes.length > 0)
      throw new AssayError('invalid_input', `${spec.columns[0]} could be the column ${listed(namesakes, 'or')}.`);
    return {
      plan,
      columnIndexes: [],
      logic: rule.ifAbsent ?? { status: 'skipped', message: 'The column is absent.' },
    };
  }
  const judged = rule.judge({ variable: profile.variables[column]!, column, profile }, params);
  const isVacuous = judged.status === 'passed' && profile.countRows === 0 && !rule.ifAbsent;
  return {
    plan,
    columnIndexes,
    logic: isVacuous ? { status: 'skipped', message: 'There are no rows to check.' } : judged,
  };
}

/** Throws an `AssayError` that says what is wrong with the check. */
export async function compileCheck(
  environment: Environment,
  table: CheckedTable,
  book: RuleBook,
  spec: CheckSpec,
): Promise<Compiled> {
  const rule = book.boundBy(spec);
  const plan = new ScanPlan(environment, table);
  if (!book.isEnabled(rule))
    return { plan, columnIndexes: [], logic: { status: 'skipped', message: 'The rule is switched off.' } };
  if (isFileRule(rule)) return judgeFile(plan, rule, spec);
  joinOf(rule, spec);
  // Only sample rows may be tried before the parameters are filled in.
  if (isCustom(rule) && (table.profile || environment.reused)) refuseUnsetParameters(rule, spec.params);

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
