import { identifier, sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { formulaOver, truthOf, truths } from '../column-formula';
import { firstOf, invalid, missing, mistyped, uncomputed, type RowLogic } from '../logic';
import { parameter } from '../parameters';
import type { ScanPlan } from '../scan-plan';

async function mustHold(plan: ScanPlan, condition: string, tag: string, reason: string): Promise<RowLogic> {
  const compiled = await truthOf(plan, condition, (value) => plan.attempt(value));
  const truth = plan.compute(compiled.truth);
  return firstOf([
    ...mistyped(compiled.values),
    { ...uncomputed, when: sql`${truth} IS NULL` },
    { ...missing, when: sql`${truth} = ${truths.unknown}` },
    invalid(sql`${truth} = ${truths.false}`, tag, reason),
  ]);
}

export const satisfiesExpression = builtIn({
  name: 'satisfiesExpression',
  title: 'Satisfies an expression',
  description: "A condition over the row's columns holds. A row passes if a missing cell leaves it undecided.",
  group: 'rows',
  inputs: {},
  moreColumns: true,
  parameters: { expression: parameter.expression('Condition') },
  sentence: (_, { expression }) => expression,
  compile: (_, { expression }, plan) => mustHold(plan, expression, 'NOT_SATISFIED', 'The condition does not hold.'),
});

export const predictedBy = builtIn({
  name: 'predictedBy',
  title: 'Follows from other columns',
  description: 'The number is within a tolerance of an expression of other columns.',
  group: 'rows',
  inputs: { value: 'DECIMAL' },
  parameters: { expression: parameter.expression('Expression'), tolerance: parameter.amount('Tolerance') },
  sentence: (subject, { expression, tolerance }) =>
    `${subject} is ${tolerance > 0 ? `within ${tolerance} of ` : ''}${expression}`,
  async compile([{ name }], { expression, tolerance }, plan) {
    await formulaOver(plan.context.session, plan.table, expression, 'number');
    const condition = `abs(${identifier(name).text} - (${expression}\n)) <= ${tolerance}`;
    return mustHold(plan, condition, 'NOT_AS_PREDICTED', `${name} is not within ${tolerance} of ${expression}.`);
  },
});
