import { readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { AssayError, toFailure } from '@shared/errors';
import { fileExtensions } from '@shared/import/formats';
import type { ImportSettings } from '@shared/import/import';
import type { Recipe } from '@shared/recipes/recipe';
import type { Assay } from '../procedures/assay';
import { columnSettingsIn } from '../procedures/recipes/columns';
import { importSettingsOf, type ImportOptions } from './import-options';
import { describeNotes } from './notes';
import { finish, importFile, importQuietly } from './one-off';
import { tell } from './terminal';

/** The files of a folder that may be tables. A path that is not a folder gives nothing. */
export async function tablesIn(folder: string): Promise<string[] | undefined> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) return undefined;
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

/** Imports a file as a recipe says, and returns the dataset's id. Options on the command line overrule the recipe. */
export async function importByRecipe(
  assay: Assay,
  file: string,
  recipe: Recipe,
  options: ImportOptions,
): Promise<string> {
  const datasetId = await importQuietly(assay, file, { ...recipe.import, ...importSettingsOf(options) });
  const profileOf = async () => (await assay.call('datasets.get', { datasetId })).profile;
  const names = (await profileOf()).variables.map(({ name }) => name);
  const columns = columnSettingsIn(recipe, names);
  if (columns.length > 0) await finish(assay, assay.call('columns.configure', { datasetId, columns }));
  describeNotes((await profileOf()).import, ' Choose under "columns" in the recipe.').forEach(tell);
  return datasetId;
}
