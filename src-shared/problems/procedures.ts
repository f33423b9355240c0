import { z } from 'zod';
import type { Job } from '../activity/job';
import type { Finding, ProblemCell, Problems } from './problems';
import { datasetId, takes } from '../takes';

const findingId = z.string().min(1);

export const problems = {
  /** Looks for wrong cells in the version in use, unless it has already. */
  'problems.find': takes({ datasetId }).gives<Job>(),
  /** Null until they have been looked for in this version, as its columns are now read. */
  'problems.get': takes({ datasetId }).gives<Problems | null>(),
  /** With all of its suspects. */
  'problems.finding': takes({ datasetId, findingId }).gives<Finding>(),
  /** Every suspect cell of one finding, in the order of the rows. */
  'problems.cells': takes({ datasetId, findingId }).gives<ProblemCell[]>(),
  /** Holds for later versions too. */
  'problems.dismiss': takes({ datasetId, findingId, dismissed: z.boolean().default(true) }).gives<null>(),
  /** Adds a step with a finding's suggestions, but for the suspects at the indexes in `except`, as `steps.add` does. */
  'problems.fix': takes({ datasetId, findingId, except: z.array(z.int().min(0)).default([]) }).gives<Job>(),
};
