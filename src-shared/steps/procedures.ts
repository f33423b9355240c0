import type { Job } from '../activity/job';
import { recipe } from '../recipes/recipe';
import { datasetId, takes } from '../takes';

export const cleansing = {
  /**
   * Makes a version in which cleansed values replace the originals, from the dataset's active checks or else from a
   * recipe's. They apply in order, each to what those before it left. The job's `result` has `countRows` and
   * `countChangedCells`; if no cell changes, there is no new version.
   */
  'cleansing.apply': takes({ datasetId, recipe: recipe.optional() }).gives<Job>(),
};
