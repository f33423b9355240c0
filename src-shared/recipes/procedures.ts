import { z } from 'zod';
import type { RecipeReport } from '../checks/analysis';
import type { Job } from '../activity/job';
import { recipe, type Recipe } from './recipe';
import { datasetId, path, takes } from '../takes';

const byName = z.boolean().default(false);

export const recipes = {
  /** Reads a YAML or JSON file. */
  'recipes.read': takes({ path }).gives<Recipe>(),
  /** As YAML. */
  'recipes.format': takes({ recipe }).gives<string>(),
  /** Writes a dataset's settings, steps and active checks, the file-level rules, and the rules that they use. */
  'recipes.save': takes({ datasetId, path }).gives<Recipe>(),
  /**
   * Gives a dataset the recipe's settings, rules, steps and checks, and runs them. The stored file is read again if the
   * import settings differ. The job's `result` has the `analysisId`.
   */
  'recipes.apply': takes({ datasetId, recipe }).gives<Job>(),
  /**
   * As `recipes.apply` without the checks, and fails if a step does not fit. With `cleanses`, the cleansers among the
   * checks follow as steps. The job's `result` has `countRemoved` and `countChangedCells`.
   */
  'recipes.runSteps': takes({ datasetId, recipe, cleanses: z.boolean(), byName }).gives<Job>(),
  /**
   * Runs a recipe's checks on datasets, without adding its rules or checks to the workspace. A recipe that names one
   * dataset applies to a single one of any name, unless `byName` is set, as it is for the tables of a folder.
   */
  'recipes.check': takes({ datasetIds: z.array(datasetId).min(1), recipe, byName }).gives<RecipeReport>(),
};
