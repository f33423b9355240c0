import { z } from 'zod';
import type { Job } from '../activity/job';
import { datasetId, id, takes } from '../takes';
import { step, type StepContent } from './step';

/**
 * A job that adds steps gives their `stepIds`, the `countRows` that are left, `countRemoved` and `countChangedCells`.
 * It fails, and changes nothing, if one of them does not fit. A step that changes nothing is still added, for later
 * deliveries, unless the same one is already on.
 */
export const steps = {
  'steps.add': takes({ datasetId, steps: z.array(step).min(1) }).gives<Job>(),
  'steps.switch': takes({ datasetId, stepId: id, enabled: z.boolean() }).gives<Job>(),
  'steps.remove': takes({ datasetId, stepIds: z.array(id).min(1) }).gives<Job>(),
  /** Some rows of what a step holds, out of `total`. */
  'steps.content': takes({
    datasetId,
    stepId: id,
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(1000).default(100),
  }).gives<StepContent & { total: number }>(),
  /** Adds a step for each of the dataset's active cleansers, or for those among `checkIds`, in the checks' order. */
  'cleansing.apply': takes({ datasetId, checkIds: z.array(id).optional() }).gives<Job>(),
};
