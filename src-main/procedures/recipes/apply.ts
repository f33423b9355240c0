import { isDeepStrictEqual } from 'node:util';
import type { CheckSpec } from '@shared/checks/check';
import { indexOfName } from '@shared/columns/names';
import { withReading } from '@shared/columns/profile';
import type { Recipe } from '@shared/recipes/recipe';
import type { RuleDefinition } from '@shared/rules/rule';
import { cleanseStepOf, type Step } from '@shared/steps/step';
import { checkPublishable } from '../../engine/rules/publishable';
import { isBuiltInName } from '../../engine/rules/rule-book';
import type { Work } from '../../jobs/queue';
import { stepOfFixes } from '../../workspace/migrations/format-2-fixes';
import type { StoredStep } from '../../workspace/steps';
import { ruleBookOf } from '../checks/analysis';
import { newChecks } from '../checks/handlers';
import type { Context } from '../context';
import { readAgain } from '../datasets/deliveries';
import { refit } from '../datasets/follow-up';
import { updateDataset } from '../steps/update';
import { boundTo, isFor, refuseStranger, sameName } from './binding';

const asStored = <Value>(value: Value) => JSON.parse(JSON.stringify(value)) as Value;

/** The name under which the workspace has this rule. A different rule of the same name is left as it is. */
async function adopt(context: Context, rule: RuleDefinition): Promise<string> {
  for (let copy = 1; ; copy++) {
    const published = { ...rule, name: copy === 1 ? rule.name : `${rule.name}_${copy}` };
    const existing = context.rules.named(published.name);
    if (isDeepStrictEqual(existing?.published, asStored(published))) return published.name;
    if (existing || isBuiltInName(published.name)) continue;
    return (await context.rules.save(undefined, context.now(), () => ({ published }))).name;
  }
}

/** Publishes a recipe's rules, and gives its steps and checks the names that those have in the workspace. */
async function withRulesAdopted(context: Context, recipe: Recipe): Promise<Recipe> {
  const names = new Map<string, string>();
  for (const rule of recipe.rules) names.set(rule.name.toLowerCase(), await adopt(context, rule));
  const renamed = <Item extends object>(item: Item) =>
    'rule' in item ? { ...item, rule: names.get(String(item.rule).toLowerCase()) ?? item.rule } : item;
  return { ...recipe, steps: recipe.steps.map(renamed), checks: recipe.checks.map(renamed) };
}

/** A dataset's steps with a recipe's among them. One that it has is not added again, and is on if either says so. */
async function mergedSteps({ steps }: Context, datasetId: string, wanted: Step[]): Promise<StoredStep[]> {
  const merged = steps.of(datasetId);
  const unmatched = new Map(
    await Array.fromAsync(merged, async (own) => [own, await steps.definitionOf(own)] as const),
  );
  const lacking: StoredStep[] = [];
  for (const { enabled = true, ...step } of asStored(wanted)) {
    const [own] = unmatched.entries().find(([, other]) => isDeepStrictEqual(step, asStored(other))) ?? [];
    if (!own) lacking.push(await steps.prepare({ ...step, enabled }));
    else {
      unmatched.delete(own);
      merged.splice(merged.indexOf(own), 1, ...lacking.splice(0), { ...own, enabled: own.enabled || enabled });
    }
  }
  return [...merged, ...lacking];
}

/** The settings of a dataset's delivery, with a recipe's in place for the columns that it names. */
async function mergedColumns({ datasets, results }: Context, datasetId: string, { columns }: Recipe) {
  const delivery = datasets.deliveryOf(datasets.get(datasetId).version);
  const names = (await results.profileOf(delivery)).variables.map(({ name }) => name);
  const merged = new Map(delivery.columnSettings);
  for (const { name: given, ...settings } of columns) {
    const name = names[indexOfName(names, given)] ?? given;
    // The recipe says how to read a raw file, and a version that format 1 made may hold cleansed cells.
    merged.set(name, delivery.madeFrom ? withReading(settings, merged.get(name) ?? {}) : settings);
  }
  return [...merged];
}

/**
 * Gives a dataset a recipe's settings, rules and steps, and returns the checks that are for it. With `cleanses`, the
 * cleansers among those follow as steps. The window and the command line both come here, so they cannot disagree.
 */
export async function runSteps(
  context: Context,
  work: Work,
  datasetId: string,
  given: Recipe,
  { cleanses, byName }: { cleanses: boolean; byName?: boolean },
): Promise<CheckSpec[]> {
  const { name, version } = context.datasets.get(datasetId);
  if (cleanses) refuseStranger(given, name);
  const settings = { ...version.settings, ...given.import };
  if (!isDeepStrictEqual(settings, version.settings)) await readAgain(context, work, datasetId, settings);

  const recipe = await withRulesAdopted(context, given);
  const [book, isOwn] = [ruleBookOf(context), isFor(recipe, name, byName)];
  const wanted: Step[] = recipe.steps.filter(isOwn).map(({ dataset, ...step }) => step);
  const specs = recipe.checks.filter(isOwn).flatMap((check) => {
    const spec = boundTo(name, check);
    if (!cleanses || check.apply === false || !book.isCleanser(book.find(spec))) return [spec];
    wanted.push(stepOfFixes(spec)?.step ?? cleanseStepOf(spec));
    // A list of fixes cannot fail, so it is no check.
    return sameName(spec.rule, 'cleanse_cells') ? [] : [spec];
  });
  const columnSettings = await mergedColumns(context, datasetId, recipe);
  const steps = await mergedSteps(context, datasetId, wanted);
  await updateDataset(context, work, datasetId, { edit: () => steps, columnSettings, bare: true });
  return specs;
}

/** Also makes the recipe's checks active, unless they are already. */
export async function applyRecipe(context: Context, work: Work, datasetId: string, recipe: Recipe): Promise<void> {
  for (const rule of recipe.rules) await checkPublishable(work.session, context.now(), rule);
  const specs = asStored(await runSteps(context, work, datasetId, recipe, { cleanses: true }));
  const known = context.checks.activeFor(datasetId).map(({ spec }) => spec);
  const lacking = specs.filter((spec) => !known.some((other) => isDeepStrictEqual(spec, other)));
  await context.checks.add(newChecks(context, datasetId, lacking, 'active'));
  await refit(context, work.session, datasetId);
  context.announce({ type: 'rules' });
  context.announce({ type: 'checks', datasetId });
}
