import { z } from 'zod';

export const operators = [
  'isMissing',
  'isFilled',
  'equals',
  'notEquals',
  'lessThan',
  'atMost',
  'greaterThan',
  'atLeast',
  'between',
  'notBetween',
  'isOneOf',
  'isNotOneOf',
  'contains',
  'notContains',
  'startsWith',
  'endsWith',
  'matches',
  'notMatches',
  'shorterThan',
  'longerThan',
  'inFuture',
] as const;

/** An input or parameter, perhaps summed up over a group; or a value as the user typed it. */
const operand = z.union([
  z.strictObject({
    name: z.string(),
    aggregate: z.enum(['count', 'countDistinct', 'sum', 'avg', 'min', 'max']).optional(),
  }),
  z.strictObject({ value: z.string() }),
]);

const comparison = z.strictObject({ left: operand, operator: z.enum(operators), right: z.array(operand) });

/** A condition as the editor's form shows it: comparisons, in groups of which all or any must hold. */
export const conditionForm = z.strictObject({
  match: z.enum(['all', 'any']),
  get items() {
    return z.array(z.union([comparison, conditionForm]));
  },
});
export type ConditionForm = z.infer<typeof conditionForm>;
export type Comparison = z.infer<typeof comparison>;
export type Operand = z.infer<typeof operand>;
