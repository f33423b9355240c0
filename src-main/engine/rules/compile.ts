import type { CheckSpec } from '@shared/check';
import { AssayError } from '@shared/errors';
import { sql } from '../sql/sql';
import type { FileRule } from './built-in';
import type { Column } from './column';
import { truthOf, truths } from './column-formula';
import { customLogic } from './custom-rule';
import { firstOf, judgesRows, type Logic, type Possible } from './logic';
import { isCustom, isFileRule, paramsOf, type RuleBook } from './rule-book';
import { indexOfName } from './names';
import { Scope, type CheckedTable, type Environment } from './scope';

/** A check, ready to run. */
export interface Compiled {
  scope: Scope;
  logic: Logic;
  /** The columns that it judges. */
  columnIndexes: number[];
}

const filtered: Possible = {
  tag: 'NOT_CHECKED',
  category: 'VALID',
  kind: 'filtered',
  reason: "The check's filter leaves this row out.",
};

function judgeFile(scope: Scope, rule: FileRule, spec: CheckSpec): Compiled {
  if (spec.filter?.trim())
    throw new AssayError('invalid_input', 'A file-level rule is judged from the profile, so it takes no filter.');
  const params = paramsOf(rule, spec.params);
  const profile = scope.table.profile!;
  const columnIndexes = spec.columns.map((name) => indexOfName(scope.table.columns, name));
  const [column = 0] = columnIndexes;
  if (column < 0)
    return {
      scope,
      columnIndexes: [],
      logic: rule.ifAbsent ?? { status: 'skipped', message: 'The column is absent.' },
    };
  return { scope, columnIndexes, logic: rule.judge({ variable: profile.variables[column]!, column, profile }, params) };
}

/** Throws an `AssayError` that says what is wrong with the check. */
export async function compileCheck(
  environment: Environment,
  table: CheckedTable,
  book: RuleBook,
  spec: CheckSpec,
): Promise<Compiled> {
  const rule = book.boundBy(spec);
  const scope = new Scope(environment, table);
  if (!book.isEnabled(rule))
    return { scope, columnIndexes: [], logic: { status: 'skipped', message: 'The rule is switched off.' } };
  if (isFileRule(rule)) return judgeFile(scope, rule, spec);
  if (spec.join && !(isCustom(rule) && rule.kind === 'CROSS_TABLE'))
    throw new AssayError('invalid_input', `${rule.name} is not a cross-table rule, so it takes no join.`);

  if (spec.filter?.trim()) {
    const { truth } = await truthOf(scope, spec.filter).catch((error: unknown) => {
      throw error instanceof AssayError
        ? new AssayError('invalid_input', `The filter does not compile. ${error.message}`)
        : error;
    });
    scope.filter = sql`(${truth} = ${truths.true})`;
    // The filter's columns are not among those that the check judges.
    scope.asked.clear();
  }
  const columns = spec.columns.map((name) => scope.column(name));
  const logic = isCustom(rule)
    ? await customLogic(scope, rule, columns, spec)
    : await rule.compile(columns as [Column], paramsOf(rule, spec.params), scope);
  const columnIndexes = [...scope.asked];
  if (!judgesRows(logic) || !spec.filter?.trim()) return { scope, columnIndexes, logic };

  const checked = scope.compute(scope.filter);
  const outputs = logic.outputs?.map((output) => ({
    ...output,
    text: sql`CASE WHEN ${checked} THEN ${output.text} END`,
  }));
  return { scope, columnIndexes, logic: firstOf([{ ...filtered, when: sql`NOT ${checked}` }], { ...logic, outputs }) };
}
