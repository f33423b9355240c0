import { z } from 'zod';
import { checkSpec } from '../checks/check';
import { importSettings } from '../import/import';
import { columnSettings } from '../columns/profile';
import { cellText, ruleDefinition } from '../rules/rule';

/** YAML gives null for a heading with nothing under it. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

/** How to read a file and what to check in it. */
export const recipe = z.strictObject({
  import: importSettings.nullish().transform((settings) => settings ?? {}),
  columns: listOf(columnSettings.extend({ name: cellText })),
  rules: listOf(ruleDefinition),
  /** `dataset` is needed only where there are several. */
  checks: listOf(checkSpec.extend({ dataset: cellText.optional() })),
});
export type Recipe = z.output<typeof recipe>;
