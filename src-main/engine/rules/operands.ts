import { catchable } from '../sql/expression-tree';
import { allOf, sql, type Sql } from '../sql/sql';
import type { Typed } from './column';
import { exactType, type Formula } from './formula';
import type { ScanPlan } from './scan-plan';

/** What a name in a formula stands for. A DECIMAL is a double, and also a decimal where one holds it exactly. */
export interface Operand {
  value: Sql;
  decimal?: { value: Sql; exact: Sql };
}
export type Operands = ReadonlyMap<string, Operand>;

export function decimalOf(double: Sql): NonNullable<Operand['decimal']> {
  const small = sql`abs(${double}) < 1e9`;
  // A large double is cast through its shortest text, which is what was written.
  const large = sql`TRY_CAST(${double}::VARCHAR AS ${exactType})`;
  return {
    value: sql`CASE WHEN ${small} THEN TRY_CAST(${double} AS DECIMAL(18, 6))::${exactType} ELSE ${large} END`,
    exact: sql`CASE WHEN ${double} IS NULL THEN true WHEN ${small} THEN round(${double} * 1e6) / 1e6 = ${double} ELSE ${large} IS NOT NULL END`,
  };
}

export function operandOf(plan: ScanPlan, { dataType, value }: Typed): Operand {
  if (dataType !== 'DECIMAL') return { value };
  const decimal = decimalOf(value);
  const name = value.text.slice(1, -1);
  return {
    value,
    decimal: { value: plan.derive(`${name}_d`, decimal.value), exact: plan.derive(`${name}_x`, decimal.exact) },
  };
}

/** Gives a formula's SQL, and its type. */
export type Bind = (formula: Formula) => { value: Sql; type: string };

/**
 * A value that `build` makes from some formulas, and that is never NULL. So that 0.1 + 0.7 is 0.8, it is computed in
 * decimals wherever they hold the operands, and in doubles elsewhere. That is decided row by row, or group by group, so
 * a row's result does not depend on the rest of its table. With `attempt`, an error in a row gives NULL.
 */
export function calculate(
  formulas: Formula[],
  operands: Operands,
  build: (bind: Bind) => Sql,
  attempt?: (value: Sql) => Sql,
): Sql {
  const binding =
    (exact: boolean): Bind =>
    (formula) => {
      const inDecimals = exact && formula.exactType !== null;
      return {
        value: formula.bind((name) => (inDecimals && operands.get(name)!.decimal?.value) || operands.get(name)!.value),
        type: inDecimals ? formula.exactType! : formula.type,
      };
    };
  const inDoubles = attempt ? attempt(catchable(build(binding(false)))) : build(binding(false));
  const names = new Set(formulas.flatMap(({ uses, exactType }) => (exactType ? uses : [])));
  const tests = [...names].flatMap((name) => operands.get(name)!.decimal?.exact ?? []);
  if (tests.length === 0) return inDoubles;
  const inDecimals = build(binding(true));
  if (formulas.some(({ expression }) => expression.aggregates))
    return sql`CASE WHEN bool_and(${allOf(tests)}) THEN ${inDecimals} ELSE ${inDoubles} END`;
  // A product too large for a decimal is still a double.
  return sql`coalesce(CASE WHEN ${allOf(tests)} THEN TRY(${inDecimals}) END, ${inDoubles})`;
}
