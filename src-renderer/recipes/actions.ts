import type { Recipe } from '@shared/recipes/recipe';
import { counted } from '@shared/wording';
import { create } from 'zustand';
import { notify, notifyFailure } from '../components/notify';
import { chooseFiles, fileNameOf } from '../files';
import { usePlace } from '../state/navigation';
import { listedDatasets } from '../state/workspace';
import { call } from '../transport';

export const recipeFiles = { name: 'Recipes', extensions: ['yaml', 'yml', 'json'] };

export interface RecipeFile {
  fileName: string;
  recipe: Recipe;
}

/** The recipe that the user is being asked about. */
export const useOfferedRecipe = create<(RecipeFile & { datasetId: string }) | null>(() => null);

/** A JSON file could be either, and is taken for a table. */
export const isRecipePath = (path: string): boolean => /\.ya?ml$/i.test(path);

/** Such as "3 steps and 2 checks". */
export const describeRecipe = ({ steps, checks, rules }: Recipe): string =>
  new Intl.ListFormat('en-GB').format(
    Object.entries({ step: steps, check: checks, rule: rules }).flatMap(([noun, { length }]) =>
      length > 0 ? counted(length, noun) : [],
    ),
  ) || 'settings only';

/** Undefined, once the user has been told why, if it cannot be read. */
export async function readRecipe(path: string): Promise<RecipeFile | undefined> {
  const fileName = fileNameOf(path);
  try {
    return { fileName, recipe: await call('recipes.read', { path }) };
  } catch (error) {
    notifyFailure(error, `${fileName} could not be read as a recipe`);
    return undefined;
  }
}

export async function chooseRecipe(): Promise<RecipeFile | undefined> {
  const [path] = await chooseFiles({ multiple: false, kind: recipeFiles });
  return path ? readRecipe(path) : undefined;
}

/** Proposes it for the dataset in view, unless another is named. */
export function offerRecipe(file: RecipeFile, datasetId = usePlace.getState()?.id): void {
  const datasets = listedDatasets();
  const dataset = datasets.find(({ id }) => id === datasetId) ?? datasets[0];
  if (dataset) useOfferedRecipe.setState({ ...file, datasetId: dataset.id }, true);
  else notify(`${file.fileName} is a recipe. Import a table first, or drop the two together.`);
}

export const chooseRecipeFor = (datasetId: string): void =>
  void chooseRecipe().then((file) => file && offerRecipe(file, datasetId), notifyFailure);
