import { z } from 'zod';
import { inferenceLevel } from '../checks/check';
import type { Job } from '../activity/job';
import type { Recipe } from '../recipes/recipe';
import { datasetId, takes } from '../takes';

export const inference = {
  /** Infers checks from the version in use, and revises those inferred before. It also runs, for drafts, after an import. */
  'inference.run': takes({ datasetId, level: inferenceLevel, asDraft: z.boolean().default(true) }).gives<Job>(),
  /** The checks inferred for some related datasets, as a recipe. It stores nothing. */
  'inference.recipe': takes({ datasetIds: z.array(datasetId).min(1), level: inferenceLevel }).gives<Recipe>(),
};
