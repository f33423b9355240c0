import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { dataTypeOf, type Typed } from './column';
import { compileFormula, type Formula } from './formula';
import { calculate, operandOf } from './operands';
import type { CheckedTable, ScanPlan } from './scan-plan';

/** Compiles an expression over a table's own columns, each under its own type. */
export function formulaOver(
  session: Session,
  { variables }: Pick<CheckedTable, 'variables'>,
  text: string,
  gives: 'condition' | 'number',
): Promise<Formula> {
  const declared = variables.map(({ name, reading }) => ({
    name,
    dataType: reading.type === 'empty' ? null : dataTypeOf[reading.type],
  }));
  return compileFormula(session, text, declared, { gives });
}

export const truths = { false: 0, true: 1, unknown: 2 } as const;

/** A condition over the table's columns. `truth` is one of `truths` or, with `attempt`, NULL where it is an error. */
export async function truthOf(
  plan: ScanPlan,
  text: string,
  attempt?: (value: Sql) => Sql,
): Promise<{ truth: Sql; values: Typed[] }> {
  const formula = await formulaOver(plan.context.session, plan.table, text, 'condition');
  const values = formula.uses
    .map((name) => plan.column(name))
    .map((column) =>
      column.type === 'integer' && column.mayBeLong ? column.integer : column.as(dataTypeOf[column.type]),
    );
  const operands = new Map(values.map((value) => [value.name, operandOf(plan, value)]));
  const truth = calculate(
    [formula],
    operands,
    (bind) => sql`coalesce(${bind(formula).value}::INTEGER, ${truths.unknown})`,
    attempt,
  );
  return { truth, values };
}
