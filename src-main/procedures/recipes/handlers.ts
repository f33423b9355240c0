import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import type { JobResult } from '@shared/activity/job';
import type { RecipeReport } from '@shared/checks/analysis';
import { datasetsNamedBy, type CheckSpec } from '@shared/checks/check';
import { scoresOf } from '@shared/checks/scores';
import { indexOfName } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { recipes } from '@shared/recipes/procedures';
import type { Recipe } from '@shared/recipes/recipe';
import { listed } from '../../engine/rules/built-in';
import { formatRecipe, parseRecipe, tooLarge } from '../../engine/rules/recipe-file';
import { isCustom } from '../../engine/rules/rule-book';
import { notComputed } from '../../engine/rules/verdicts';
import type { Work } from '../../jobs/queue';
import { inspect } from '../../workspace/files';
import { ruleBookOf, runAnalysis, startAnalysis } from '../checks/analysis';
import { verdictOn, type Checked } from '../checks/verdicts';
import type { Context } from '../context';
import { outputFile } from '../export/output-file';
import { effectBetween } from '../steps/effect';
import { family } from '../family';
import { withoutExtension } from '../import/handlers';
import { applyRecipe, runSteps } from './apply';
import { boundTo, datasetsIn, isFor, sameName } from './binding';

const columnsOf = ({ datasets, tables }: Context, datasetId: string) =>
  tables.use(datasets.get(datasetId).version, ({ columns }) => Promise.resolve(columns));

/**
 * The tables that a check with no `dataset` is for. A recipe that names datasets is for tables that differ, so there it
 * is for those that have its columns, if any has.
 */
function tablesFor<Table extends { columns: string[] }>(recipe: Recipe, spec: CheckSpec, tables: Table[]): Table[] {
  const fitting = tables.filter(({ columns }) => spec.columns.every((name) => indexOfName(columns, name) >= 0));
  return datasetsIn(recipe).length > 0 && fitting.length > 0 && spec.rule !== 'required_column' ? fitting : tables;
}

/** Of two files with one name, only the first would be checked. */
function refuseNamesakes({ datasets }: Context, recipe: Recipe, datasetIds: string[]): void {
  const files = datasetIds.map((id) => datasets.get(id).version.fileName);
  for (const name of [...datasetsIn(recipe), ...recipe.checks.flatMap(datasetsNamedBy)]) {
    const namesakes = files.filter((file) => sameName(withoutExtension(file), name));
    if (namesakes.length > 1)
      throw new AssayError('invalid_input', `The recipe names ${name}, which could be ${listed(namesakes, 'or')}.`);
  }
}

/** What a dataset's steps made of its delivery. Throws if they stopped short. */
async function effectOfSteps(context: Context, { session }: Work, datasetId: string): Promise<JobResult> {
  const { datasets, steps } = context;
  const { name, version, misfit } = datasets.get(datasetId);
  if (misfit) {
    const { sentence } = steps.of(datasetId).find(({ id }) => id === misfit.stepId)!;
    throw new AssayError('invalid_input', `The step “${sentence}” does not fit ${name}. ${misfit.cause}`);
  }
  return effectBetween(context, session, datasets.deliveryOf(version), version);
}

export default family(recipes, {
  async 'recipes.read'({ path }) {
    if ((await inspect(path)).size > limits.jsonRecipeBytes) throw tooLarge(basename(path));
    const bytes = await readFile(path);
    const { default: iconv } = await import('iconv-lite');
    const { encodingOf } = await import('../../engine/import/text');
    return parseRecipe(iconv.decode(bytes, await encodingOf(bytes)), basename(path));
  },

  'recipes.format': ({ recipe }) => formatRecipe(recipe, 'yaml'),

  async 'recipes.save'({ datasetId, path }, context) {
    const write = await outputFile(context, { path, replaceIfExists: true }, [datasetId]);
    const { version } = context.datasets.get(datasetId);
    const book = ruleBookOf(context);
    const checks = context.checks.activeFor(datasetId).map(({ spec }) => spec);
    const steps = await context.steps.definitionsOf(datasetId);
    const bound = [...steps.filter((step) => step.step === 'cleanse'), ...checks];
    const recipe: Recipe = {
      import: version.settings,
      columns: context.datasets
        .fileSettingsOf(version)
        .flatMap(([name, settings]) => (Object.keys(settings).length > 0 ? [{ name, ...settings }] : [])),
      rules: [...new Set(bound.flatMap((spec) => book.find(spec) ?? []))].filter(isCustom),
      steps,
      // Those that the user applied are among the steps.
      checks: checks.map((spec) => (book.isCleanser(book.find(spec)) ? { ...spec, apply: false } : spec)),
    };
    const text = formatRecipe(recipe, /\.json$/i.test(path) ? 'json' : 'yaml');
    // It could not be read again.
    if (Buffer.byteLength(text) > limits.jsonRecipeBytes) throw tooLarge(basename(path));
    await write(Readable.from([text]));
    return recipe;
  },

  'recipes.apply'({ datasetId, recipe }, context) {
    const title = `Apply a recipe to ${context.datasets.get(datasetId).name}`;
    return context.jobs.add({ type: 'analysis', title, datasetId, requestedBy: context.user }, async (work) => {
      await applyRecipe(context, work, datasetId, recipe);
      if (context.checks.activeFor(datasetId).length === 0) return;
      return { analysisId: (await runAnalysis(context, work, datasetId, {})).id };
    });
  },

  'recipes.runSteps'({ datasetId, recipe, ...options }, context) {
    const title = `Run a recipe's steps on ${context.datasets.get(datasetId).name}`;
    return context.jobs.add({ type: 'cleanse', title, datasetId, requestedBy: context.user }, async (work) => {
      const [specs, book] = [await runSteps(context, work, datasetId, recipe, options), ruleBookOf(context)];
      // An unknown rule may be a misspelt cleanser, so it is refused.
      if (options.cleanses) for (const spec of specs) book.get(spec);
      return effectOfSteps(context, work, datasetId);
    });
  },

  async 'recipes.check'({ datasetIds, recipe, byName }, context) {
    const datasets = await Promise.all(
      datasetIds.map(async (id) => ({
        id,
        name: context.datasets.get(id).name,
        columns: await columnsOf(context, id),
      })),
    );
    if (byName) refuseNamesakes(context, recipe, datasetIds);
    const book = ruleBookOf(context, recipe.rules);
    const analyses: RecipeReport['analyses'] = [];
    const checked: Checked[] = [];
    const found = recipe.checks.map((): RecipeReport['checks'] => []);
    for (const { id, name } of datasets) {
      const own = [...recipe.checks.entries()].filter(([, { dataset, ...spec }]) =>
        dataset === undefined
          ? tablesFor(recipe, spec, datasets).some((table) => table.id === id)
          : isFor(recipe, name, byName || datasets.length > 1)({ dataset }),
      );
      if (own.length === 0) continue;
      const specs = own.map(([, check]) => boundTo(name, check));
      const { analysisId } = await context.jobs.finish(startAnalysis(context, id, { specs, rules: recipe.rules }));
      const { checks } = await context.analyses.get(analysisId!);
      own.forEach(([index], place) => found[index]!.push({ dataset: name, ...checks[place]! }));
      analyses.push({ id: analysisId!, dataset: name });
      checked.push({ datasetId: id, version: context.datasets.get(id).version, checks });
    }
    const unrun: RecipeReport['checks'] = [];
    const checks = recipe.checks.flatMap(({ dataset = '', apply, ...spec }, index) => {
      if (found[index]!.length > 0) return found[index]!;
      unrun.push({
        dataset,
        ...spec,
        checkId: null,
        everyImport: false,
        title: book.titleOf(spec),
        fileName: '',
        columnIndexes: [],
        ...notComputed(`There is no dataset named ${dataset} among those given.`),
      });
      return unrun.slice(-1);
    });
    return { verdict: await verdictOn(context, checked, unrun), ...scoresOf(checks), checks, analyses };
  },
});
