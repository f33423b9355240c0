import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { RuleDefinition, RuleProblem } from '@shared/rules/rule';
import { ExpressionError } from '../sql/expression';
import type { Session } from '../sql/session';
import { allOf, join, sql, type Sql } from '../sql/sql';
import type { Column } from './column';
import { parameterOperands } from './custom-parameters';
import { compileFormula, type Formula } from './formula';
import { groupingOf } from './grouping';
import { firstOf, missing, mistyped, uncomputed, type OutputLogic, type PossibleOutcome, type RowLogic } from './logic';
import { calculate, operandOf, type Bind, type Operands } from './operands';
import type { ScanPlan } from './scan-plan';

/** Compiles each of a rule's expressions. Where there are `problems`, the lists lack those that did not compile. */
export async function compileRule(
  session: Session,
  rule: RuleDefinition,
): Promise<{ conditions: Formula[]; outputs: Formula[]; problems: RuleProblem[] }> {
  const declared = [
    ...rule.inputs.map((input) => ({
      ...input,
      variesInGroup: rule.kind === 'AGGREGATION' && !rule.groupByInputs.includes(input.name),
    })),
    ...rule.parameters,
    ...rule.joinedInputs.map((input) => ({ ...input, variesInGroup: true })),
  ];
  const problems: RuleProblem[] = [];
  const compileAll = async (part: RuleProblem['part']) => {
    const formulas: Formula[] = [];
    for (const [index, each] of rule[part].entries()) {
      try {
        const [text, gives] = 'when' in each ? [each.when, 'condition' as const] : [each.expression];
        formulas.push(await compileFormula(session, text, declared, { gives, grouped: rule.kind !== 'ROW' }));
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        problems.push({ part, index, ...error.problem });
      }
    }
    return formulas;
  };
  return { conditions: await compileAll('conditions'), outputs: await compileAll('outputs'), problems };
}

export const describeProblem = (rule: RuleDefinition, { part, index, message }: RuleProblem): string =>
  `The ${part.slice(0, -1)} ${rule[part][index]!.name} of ${rule.name} does not compile. ${message}`;

const isFractional = (type: string) => /^(DECIMAL|DOUBLE|FLOAT)/.test(type);

/** A value as the text of a cell. */
function asText({ value, type }: ReturnType<Bind>): Sql {
  const text = sql`${value}::VARCHAR`;
  if (isFractional(type)) return sql`regexp_replace(${text}, '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')`;
  return type.startsWith('TIMESTAMP') ? sql`replace(${value}::TIMESTAMP::VARCHAR, ' ', 'T')` : text;
}

/** The index of the input that an output is the cleansed form of, or -1. */
function replacedInput({ inputs }: RuleDefinition, { name, replaces }: RuleDefinition['outputs'][number]): number {
  const stem = name.slice('out_'.length);
  return inputs.findIndex((input) => (replaces ? input.name === replaces : [stem, `in_${stem}`].includes(input.name)));
}

/** Each decision has three outcomes: as it stands, with every input missing, and with an input cleansed. */
function outcomesOf({ conditions, otherwise }: RuleDefinition): PossibleOutcome[] {
  const decisions = [
    ...conditions.map(({ name, result }, condition) => ({
      tag: name,
      category: result,
      reason: `The condition "${name}" holds.`,
      condition,
    })),
    { tag: otherwise === 'VALID' ? '' : 'NO_CONDITION_MATCHED', category: otherwise, reason: 'No condition holds.' },
  ];
  return decisions.flatMap((decision): PossibleOutcome[] => {
    if (decision.category === 'INVALID') return [decision, decision, decision];
    return [
      decision,
      { ...decision, ...missing, tag: decision.tag || missing.tag },
      {
        ...decision,
        category: 'CLEANSED',
        tag: decision.tag || 'CHANGED',
        reason: 'An output differs from its input.',
      },
    ];
  });
}

/** The logic of one of the user's rules. */
export async function customLogic(
  plan: ScanPlan,
  rule: RuleDefinition,
  columns: Column[],
  spec: CheckSpec,
): Promise<RowLogic> {
  const { session } = plan.context;
  const compiled = await compileRule(session, rule);
  if (compiled.problems[0]) throw new AssayError('conflict', describeProblem(rule, compiled.problems[0]));
  const values = rule.inputs.map(({ dataType }, place) => columns[place]!.as(dataType));
  const inputs = new Map(rule.inputs.map(({ name }, place) => [name, operandOf(plan, values[place]!)]));
  const grouping = groupingOf(plan, rule, spec, values, inputs);
  const operands: Operands = new Map([
    ...inputs,
    ...(await parameterOperands(session, rule, spec.params)),
    ...(grouping?.operands ?? []),
  ]);

  /** One value for a row, or for its group; NULL after an error. DuckDB cannot catch an error around an aggregate. */
  const evaluate = (formulas: Formula[], build: (bind: Bind) => Sql): Sql => {
    if (formulas.some(({ expression }) => expression.aggregates)) return calculate(formulas, operands, build);
    const forRow = calculate(formulas, operands, build, (value) => plan.attempt(value));
    return grouping ? sql`CASE WHEN count(${forRow}) = count(*) THEN min(${forRow}) END` : forRow;
  };
  const someAggregate = compiled.conditions.some(({ expression }) => expression.aggregates);
  const decide = (bind: Bind) => {
    const whens = compiled.conditions.map((formula, place) => {
      const { value } = bind(formula);
      return sql`WHEN ${someAggregate && !formula.expression.aggregates ? sql`bool_or(${value})` : value} THEN ${place}`;
    });
    return whens.length > 0 ? sql`CASE ${join(whens)} ELSE ${whens.length} END` : sql`0`;
  };
  const wanted = [
    evaluate(compiled.conditions, decide),
    ...compiled.outputs.map((formula) => evaluate([formula], (bind) => sql`coalesce(${asText(bind(formula))}, '')`)),
  ];
  const found = grouping?.lookUp(wanted) ?? { values: wanted.map((value) => plan.compute(value)), branches: [] };
  const [decision, ...texts] = found.values as [Sql, ...Sql[]];

  const unreadable = [...mistyped(values), ...found.branches];
  const results = [...rule.conditions.map(({ result }) => result), rule.otherwise];
  const passes = allOf([
    ...unreadable.map(({ when }) => sql`${when} IS NOT TRUE`),
    ...texts.map((text) => sql`${text} IS NOT NULL`),
    sql`list_extract([${results.map((result) => result === 'VALID')}], ${decision} + 1)`,
  ]);
  const outputs = rule.outputs.map((output, place): OutputLogic => {
    const [input, text] = [replacedInput(rule, output), texts[place]!];
    if (input < 0) return { name: output.name, replaces: null, text };
    const [column, { missing }] = [columns[input]!, values[input]!];
    // A cell keeps its text if it cannot be mended, if it stays missing, or if only the way that it is written would change.
    const { type } = compiled.outputs[place]!;
    const before =
      type === 'VARCHAR'
        ? column.text
        : asText({
            value: values[input]!.value,
            type: values[input]!.dataType === 'DATETIME' ? 'TIMESTAMP' : 'DOUBLE',
          });
    const changes = sql`${passes} AND ${text} IS DISTINCT FROM ${before} AND NOT (${missing} AND ${text} = '')`;
    // Among decimal commas, 1.250 would be read as a thousand and more.
    const takesComma = isFractional(type) && column.variable.reading.decimalMark === ',';
    const written = takesComma ? sql`replace(${text}, '.', ',')` : text;
    return { name: output.name, replaces: column.index, text: sql`CASE WHEN ${changes} THEN ${written} END` };
  });
  const changed = outputs.flatMap(({ replaces, text }) =>
    replaces === null ? [] : [sql`WHEN ${text} IS NOT NULL THEN 2`],
  );
  const state = sql`CASE ${join(changed)} WHEN ${allOf(values.map((value) => value.missing))} THEN 1 ELSE 0 END`;
  const failed = sql`NOT ${allOf([decision, ...texts].map((value) => sql`${value} IS NOT NULL`))}`;
  return firstOf([...unreadable, { ...uncomputed, when: failed }], {
    outcomes: outcomesOf(rule),
    outcome: sql`(${decision} * 3 + ${state})`,
    outputs,
  });
}
