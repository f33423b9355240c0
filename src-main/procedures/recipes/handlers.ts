import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { RecipeReport } from '@shared/checks/analysis';
import { datasetsNamedBy, type CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { recipes } from '@shared/recipes/procedures';
import type { Recipe } from '@shared/recipes/recipe';
import type { RuleDefinition } from '@shared/rules/rule';
import { scoresOf } from '@shared/checks/scores';
import { listed } from '../../engine/rules/built-in';
import { checkPublishable } from '../../engine/rules/publishable';
import { formatRecipe, parseRecipe } from '../../engine/rules/recipe-file';
import { isBuiltInName, isCustom } from '../../engine/rules/rule-book';
import { indexOfName } from '@shared/columns/names';
import { notComputed } from '../../engine/rules/verdicts';
import type { Work } from '../../jobs/queue';
import { inspect } from '../../workspace/files';
import { ruleBookOf, runAnalysis, startAnalysis } from '../checks/analysis';
import { newChecks } from '../checks/handlers';
import { updateDataset } from '../steps/update';
import type { Context } from '../context';
import { family } from '../family';
import { withoutExtension } from '../import/handlers';
import { readAgain } from '../datasets/deliveries';
import { outputFile } from '../export/output-file';
import { columnSettingsIn } from './columns';
import { verdictOn, type Checked } from '../checks/verdicts';

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
const datasetsIn = ({ checks }: Recipe) => [...new Set(checks.flatMap(({ dataset }) => dataset?.toLowerCase() ?? []))];

/** A check as it applies to a dataset. Where it looks at its own table, it does so whatever that is called now. */
function boundTo(name: string, { dataset, ...spec }: Recipe['checks'][number]): CheckSpec {
  const isOwn =
    dataset !== undefined && typeof spec.params.dataset === 'string' && sameName(spec.params.dataset, dataset);
  return isOwn ? { ...spec, params: { ...spec.params, dataset: name } } : spec;
}

/** A recipe's checks for a dataset. One that is written for a single dataset applies whatever that is called now. */
export function checksFor(recipe: Recipe, name: string): CheckSpec[] {
  const several = datasetsIn(recipe).length > 1;
  if (several && !datasetsIn(recipe).includes(name.toLowerCase()))
    throw new AssayError(
      'invalid_input',
      `The recipe has checks for ${listed(datasetsIn(recipe))}, but none for ${name}.`,
    );
  return recipe.checks.flatMap((check) =>
    !several || sameName(check.dataset ?? name, name) ? [boundTo(name, check)] : [],
  );
}

/** The name under which the workspace has this rule. A different rule of the same name is left as it is. */
async function adopt(context: Context, rule: RuleDefinition): Promise<string> {
  for (let copy = 1; ; copy++) {
    const published = { ...rule, name: copy === 1 ? rule.name : `${rule.name}_${copy}` };
    const existing = context.rules.named(published.name);
    const asStored = JSON.parse(JSON.stringify(published)) as unknown;
    if (isDeepStrictEqual(existing?.published, asStored)) return published.name;
    if (existing || isBuiltInName(published.name)) continue;
    return (await context.rules.save(undefined, context.now(), () => ({ published }))).name;
  }
}

async function apply(context: Context, work: Work, datasetId: string, recipe: Recipe): Promise<void> {
  const { name, version } = context.datasets.get(datasetId);
  const given = checksFor(recipe, name);
  for (const rule of recipe.rules) await checkPublishable(work.session, context.now(), rule);
  const settings = { ...version.settings, ...recipe.import };
  if (!isDeepStrictEqual(settings, version.settings)) await readAgain(context, work, datasetId, settings);
  const columns = columnSettingsIn(recipe, await columnsOf(context, datasetId));
  const columnSettings = new Map(context.datasets.deliveryOf(context.datasets.get(datasetId).version).columnSettings);
  for (const column of columns) columnSettings.set(column.name, column.settings);
  await updateDataset(context, work, datasetId, { columnSettings: [...columnSettings], bare: true });

  const names = new Map<string, string>();
  for (const rule of recipe.rules) names.set(rule.name.toLowerCase(), await adopt(context, rule));
  const known = context.checks.activeFor(datasetId).map(({ spec }) => spec);
  const specs = given
    .map(
      (spec) =>
        JSON.parse(JSON.stringify({ ...spec, rule: names.get(spec.rule.toLowerCase()) ?? spec.rule })) as CheckSpec,
    )
    .filter((spec) => !known.some((other) => isDeepStrictEqual(spec, other)));
  await context.checks.add(newChecks(context, datasetId, specs, 'active'));
  context.announce({ type: 'rules' });
  context.announce({ type: 'checks', datasetId });
}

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

export default family(recipes, {
  async 'recipes.read'({ path }) {
    if ((await inspect(path)).size > limits.recipeBytes)
      throw new AssayError(
        'limit_exceeded',
        `${basename(path)} is too large for a recipe, which may have ${limits.recipeBytes / 2 ** 20} MB.`,
      );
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
    const recipe: Recipe = {
      import: version.settings,
      columns: context.datasets
        .fileSettingsOf(version)
        .flatMap(([name, settings]) => (Object.keys(settings).length > 0 ? [{ name, ...settings }] : [])),
      rules: [...new Set(checks.flatMap((spec) => book.find(spec) ?? []))].filter(isCustom),
      checks,
    };
    await write(Readable.from([formatRecipe(recipe, /\.json$/i.test(path) ? 'json' : 'yaml')]));
    return recipe;
  },

  'recipes.apply'({ datasetId, recipe }, context) {
    const title = `Apply a recipe to ${context.datasets.get(datasetId).name}`;
    return context.jobs.add({ type: 'analysis', title, datasetId, requestedBy: context.user }, async (work) => {
      await apply(context, work, datasetId, recipe);
      if (context.checks.activeFor(datasetId).length === 0) return;
      return { analysisId: (await runAnalysis(context, work, datasetId, {})).id };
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
    const alone = !byName && datasets.length === 1 && datasetsIn(recipe).length <= 1;
    if (byName) refuseNamesakes(context, recipe, datasetIds);
    const book = ruleBookOf(context, recipe.rules);
    const analyses: RecipeReport['analyses'] = [];
    const checked: Checked[] = [];
    const found = recipe.checks.map((): RecipeReport['checks'] => []);
    for (const { id, name } of datasets) {
      const own = [...recipe.checks.entries()].filter(([, { dataset, ...spec }]) =>
        dataset === undefined
          ? tablesFor(recipe, spec, datasets).some((table) => table.id === id)
          : alone || sameName(dataset, name),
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
    const checks = recipe.checks.flatMap(({ dataset = '', ...spec }, index) => {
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
