import { z } from 'zod';
import { checkSpec } from '../checks/check';
import { importSettings } from '../import/import';
import { columnSettings } from '../columns/profile';
import { cellText, ruleDefinition } from '../rules/rule';
import { describeUnknownKind, step, type Step } from '../steps/step';

/** YAML gives null for a heading with nothing under it. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

/** Needed only where there are several. */
const dataset = cellText.optional();

const [first, ...rest] = step.options.map((kind) => (kind as z.ZodObject).safeExtend({ dataset }));
const recipeStep = z.discriminatedUnion('step', [first!, ...rest], {
  error: describeUnknownKind,
}) as unknown as z.ZodType<Step & { dataset?: string }, z.input<typeof step> & { dataset?: string }>;

/** How to read a file, what to change in it, and what to check in the result. */
export const recipe = z.strictObject({
  import: importSettings.nullish().transform((settings) => settings ?? {}),
  /** How the file's own columns are read, before any step. */
  columns: listOf(columnSettings.extend({ name: cellText })),
  rules: listOf(ruleDefinition),
  steps: listOf(recipeStep),
  /** A cleanser among them also changes the cells, after the steps, unless it has `apply: false`. */
  checks: listOf(checkSpec.extend({ dataset, apply: z.boolean().optional() })),
});
export type Recipe = z.output<typeof recipe>;
