import { identifier, sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { formulaOver, truthOf, truths } from '../column-formula';
import { firstOf, invalid, missing, mistyped, uncomputed, type RowLogic } from '../logic';
import { parameter } from '../parameters';
import type { Scope } from '../scope';

async function mustHold(scope: Scope, condition: string, tag: string, reason: string): Promise<RowLogic> {
  const compiled = await truthOf(scope, condition, (value) => scope.attempt(value));
  const truth = scope.compute(compiled.truth);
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
  compile: (_, { expression }, scope) => mustHold(scope, expression, 'NOT_SATISFIED', 'The condition does not hold.'),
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
  async compile([{ name }], { expression, tolerance }, scope) {
    await formulaOver(scope.environment.session, scope.table, expression, 'number');
    const condition = `abs(${identifier(name).text} - (${expression}\n)) <= ${tolerance}`;
    return mustHold(scope, condition, 'NOT_AS_PREDICTED', `${name} is not within ${tolerance} of ${expression}.`);
  },
});
