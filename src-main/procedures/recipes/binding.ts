import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { Recipe } from '@shared/recipes/recipe';
import { listed } from '../../engine/rules/built-in';

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const datasetsIn = ({ steps, checks }: Recipe): string[] => [
  ...new Set([...steps, ...checks].flatMap(({ dataset }) => dataset?.toLowerCase() ?? [])),
];

/** A check as it applies to a dataset. Where it looks at its own table, it does so whatever that is called now. */
export function boundTo(name: string, { dataset, apply, ...spec }: Recipe['checks'][number]): CheckSpec {
  const isOwn =
    dataset !== undefined && typeof spec.params.dataset === 'string' && sameName(spec.params.dataset, dataset);
  return isOwn ? { ...spec, params: { ...spec.params, dataset: name } } : spec;
}

/** Picks a dataset's steps and checks. A recipe for one dataset fits a table of any name, unless that is among others. */
export const isFor =
  (recipe: Recipe, name: string, amongOthers = false) =>
  ({ dataset = name }: { dataset?: string }): boolean =>
    sameName(dataset, name) || (!amongOthers && datasetsIn(recipe).length === 1);

/** The tables, in small letters, that a recipe has steps for and that are not among `names`. */
export function tablesOfUnusedSteps(recipe: Recipe, names: string[], amongOthers: boolean): Set<string> {
  const unused = recipe.steps.filter((step) => !names.some((name) => isFor(recipe, name, amongOthers)(step)));
  return new Set(unused.filter(({ enabled }) => enabled !== false).map(({ dataset }) => dataset!.toLowerCase()));
}

export function refuseStranger(recipe: Recipe, name: string): void {
  const named = datasetsIn(recipe);
  if (named.length > 1 && !named.includes(name.toLowerCase()))
    throw new AssayError('invalid_input', `The recipe has checks for ${listed(named)}, but none for ${name}.`);
}
