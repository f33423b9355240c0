import { z } from 'zod';
import type { RecipeReport } from '../checks/analysis';
import type { Job } from '../activity/job';
import { recipe, type Recipe } from './recipe';
import { datasetId, path, takes } from '../takes';

export const recipes = {
  /** Reads a YAML or JSON file. */
  'recipes.read': takes({ path }).gives<Recipe>(),
  /** As YAML. */
  'recipes.format': takes({ recipe }).gives<string>(),
  /** Writes a dataset's settings, its active checks, the file-level rules, and the rules that they use. */
  'recipes.save': takes({ datasetId, path }).gives<Recipe>(),
  /**
   * Gives a dataset the recipe's settings, rules and checks, and runs them. The stored file is read again if the import
   * settings differ. The job's `result` has the `analysisId`.
   */
  'recipes.apply': takes({ datasetId, recipe }).gives<Job>(),
  /**
   * Runs a recipe's checks on datasets, without adding its rules or checks to the workspace. A recipe that names one
   * dataset applies to a single one of any name, unless `byName` is set, as it is for the tables of a folder.
   */
  'recipes.check': takes({
    datasetIds: z.array(datasetId).min(1),
    recipe,
    byName: z.boolean().default(false),
  }).gives<RecipeReport>(),
};
