import { readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { AssayError, toFailure } from '@shared/errors';
import { fileExtensions } from '@shared/import/formats';
import type { ImportSettings } from '@shared/import/import';
import { expecting, fileError } from '@shared/log';
import type { Recipe } from '@shared/recipes/recipe';
import { counted, formatCount } from '@shared/wording';
import type { Assay } from '../procedures/assay';
import { importSettingsOf, type ImportOptions } from './import-options';
import { describeNotes } from './notes';
import { importFile, importQuietly } from './one-off';
import { tell } from './terminal';

/** The files of a folder that may be tables. A path that is not a folder gives nothing. */
export async function tablesIn(folder: string): Promise<string[] | undefined> {
  if (!(await stat(folder).catch(expecting(fileError)))?.isDirectory()) return undefined;
  return (await readdir(folder))
    .filter((name) => fileExtensions.includes(extname(name).slice(1).toLowerCase()) && !/^(\.|~\$)/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** The file itself, or the tables in a folder. `except` is a file there that is not one. */
export async function tablesAt(path: string, except: (path: string) => boolean = () => false): Promise<string[]> {
  const paths = (await tablesIn(path))?.filter((each) => !except(each)) ?? [path];
  if (paths.length === 0) throw new AssayError('not_found', `There are no tables in ${path}.`);
  return paths;
}

/** Imports files side by side, and returns the datasets' ids. Among several, one that is no table is left out with a note. */
export async function importEach(assay: Assay, files: string[], settings: ImportSettings): Promise<string[]> {
  const outcomes = await Promise.allSettled(files.map((file) => importFile(assay, file, settings)));
  const ids = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason as unknown] : []));
  if (ids.length === 0) throw failures[0];
  for (const failure of failures) tell(`Left out: ${toFailure(failure).message}`);
  return ids;
}

/** Imports files as a recipe says, and runs its steps on each. Options on the command line overrule the recipe. */
export async function importByRecipe(
  assay: Assay,
  files: string[],
  recipe: Recipe,
  options: ImportOptions,
  { cleanses = false, judges = false, byName = false } = {},
) {
  const settings = { ...recipe.import, ...importSettingsOf(options) };
  // A step may look at any of the tables, so all are there before the first runs.
  const datasetIds = await Array.fromAsync(files, (file) => importQuietly(assay, file, settings));
  const { tablesOfUnusedSteps } = await import('../procedures/recipes/binding');
  const names = (await assay.call('datasets.list', {})).map(({ name }) => name);
  for (const name of tablesOfUnusedSteps(recipe, names, byName)) {
    // If a check names that table too, the verdict says that it is absent.
    if (judges && !recipe.checks.some(({ dataset }) => dataset?.toLowerCase() === name))
      throw new AssayError('invalid_input', `The recipe has steps for ${name}, which is not among the tables given.`);
    tell(`Left out: the recipe's steps for ${name}, which is another table.`);
  }
  return Array.fromAsync(datasetIds, async (datasetId) => {
    const input = { datasetId, recipe: { ...recipe, import: settings }, cleanses, byName };
    const { result } = await assay.runJob('recipes.runSteps', input);
    const { profile, steps } = await assay.call('datasets.get', { datasetId });
    describeNotes(profile.import, ' Choose under "columns" in the recipe.').forEach(tell);
    let countUnmatched = 0;
    for (const { sentence, effect } of steps) {
      countUnmatched += effect?.countUnmatched ?? 0;
      if (effect?.countUnmatched)
        tell(`${sentence}: ${formatCount(effect.countUnmatched)} changed nothing, as the rows are absent or differ.`);
      if (effect?.countInvalid) tell(`${sentence}: ${counted(effect.countInvalid, 'row')} could not be mended.`);
    }
    return { datasetId, profile, ...result, countUnmatched };
  });
}
