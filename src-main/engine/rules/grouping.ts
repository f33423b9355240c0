import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { RuleDefinition } from '@shared/rules/rule';
import { counted } from '@shared/wording';
import { allOf, identifier, sql, type Sql } from '../sql/sql';
import type { Typed } from './column';
import { matchingKeys } from './comparing';
import { mistyped, type Branch } from './logic';
import { operandOf, type Operand, type Operands } from './operands';
import { isCustom, type AnyRule } from './rule-book';
import type { ScanPlan } from './scan-plan';

/** How an aggregation or cross-table rule gathers the rows that decide each row. */
export interface Grouping {
  /** What it adds to the rule's inputs. `*` is filled in every row that `count(*)` counts. */
  operands: Operands;
  /** Gives each row these aggregates of its group, and what in its group makes it fail before its conditions are asked. */
  lookUp(aggregates: Sql[]): { values: Sql[]; branches: Branch[] };
}

const columnsOf = ({ value, decimal }: Operand) => (decimal ? [value, decimal.value, decimal.exact] : [value]);

function byInputs(plan: ScanPlan, rule: RuleDefinition, values: Typed[], inputs: Operands): Grouping {
  const grouped = rule.inputs.flatMap(({ name }, place) =>
    rule.groupByInputs.includes(name) ? [{ ...values[place]!, operand: inputs.get(name)! }] : [],
  );
  const keys = grouped.map(({ value }) => value);
  // A key that cannot be read must not join the group of those that are missing.
  const readable = allOf(grouped.flatMap(({ mistyped }) => (mistyped ? [sql`NOT ${mistyped}`] : [])));
  const groups = sql`GROUP BY (${grouped.flatMap(({ operand }) => columnsOf(operand))})`;
  return {
    operands: new Map([['*', { value: sql`1` }]]),
    lookUp: (aggregates) => ({
      values: plan.lookUp(
        keys,
        sql`SELECT ${[...keys, ...aggregates]} FROM ${plan.rows(readable)} ${groups}`,
        aggregates.length,
      ),
      branches: [],
    }),
  };
}

type Join = NonNullable<CheckSpec['join']>;

/** A check's join, once it is known to suit its rule. Only a cross-table rule has one. */
export function joinOf(rule: AnyRule, { join }: CheckSpec): Join | undefined {
  if (!isCustom(rule) || rule.kind !== 'CROSS_TABLE') {
    if (join) throw new AssayError('invalid_input', `${rule.name} is not a cross-table rule, so it takes no join.`);
    return undefined;
  }
  if (!join) throw new AssayError('invalid_input', `${rule.name} is a cross-table rule, so it needs a join.`);
  if (join.columns.length !== rule.joinedInputs.length || join.columns.includes(''))
    throw new AssayError(
      'invalid_input',
      `The join needs ${counted(rule.joinedInputs.length, 'column')}, for ${rule.joinedInputs.map(({ name }) => name).join(', ')}.`,
    );
  return join;
}

function byJoin(plan: ScanPlan, rule: RuleDefinition, join: Join, inputs: Operands): Grouping {
  const other = plan.other(join.dataset);
  const joinedKey = other.column(join.joinedKey);
  const [ours, theirs] = matchingKeys(plan.column(join.parentKey), joinedKey);
  const values = rule.joinedInputs.map(({ dataType }, place) => other.column(join.columns[place]!).as(dataType));

  // The two tables name their columns alike, so the other's come in under new names.
  const brought: Sql[] = [];
  const bring = (value: Sql) =>
    identifier(`j${brought.push(sql`${value} AS ${identifier(`j${brought.length}`)}`) - 1}`);
  const same = allOf(ours.map((key, place) => sql`${key} IS NOT DISTINCT FROM ${bring(theirs[place]!)}`));
  const operands = new Map<string, Operand>([['*', { value: bring(sql`1`) }]]);
  for (const [place, { name }] of rule.joinedInputs.entries()) {
    const { value, decimal } = operandOf(other, values[place]!);
    operands.set(name, {
      value: bring(value),
      decimal: decimal && { value: bring(decimal.value), exact: sql`coalesce(${bring(decimal.exact)}, true)` },
    });
  }
  const branches = mistyped(values.map((value) => ({ ...value, name: `${value.name} in ${join.dataset}` })));
  const unreadable = branches.map(({ when }) => sql`bool_or(${bring(when)})`);
  const filled = sql`NOT ${joinedKey.missing}`;
  return {
    operands,
    lookUp(aggregates) {
      const all = [...aggregates, ...unreadable];
      const pairs = sql`${plan.rows()} LEFT JOIN (SELECT ${brought} FROM ${other.rows(filled)}) ON ${same}`;
      const groups = [sql`id`, ...[...inputs.values()].flatMap(columnsOf)];
      const found = plan.lookUp([sql`id`], sql`SELECT id, ${all} FROM ${pairs} GROUP BY ${groups}`, all.length);
      return {
        values: found.slice(0, aggregates.length),
        branches: branches.map((branch, place) => ({ ...branch, when: found[aggregates.length + place]! })),
      };
    },
  };
}

/** Nothing for a rule that judges each row by itself. */
export function groupingOf(
  plan: ScanPlan,
  rule: RuleDefinition,
  spec: CheckSpec,
  values: Typed[],
  inputs: Operands,
): Grouping | undefined {
  if (rule.kind === 'AGGREGATION') return byInputs(plan, rule, values, inputs);
  const join = joinOf(rule, spec);
  return join && byJoin(plan, rule, join, inputs);
}
