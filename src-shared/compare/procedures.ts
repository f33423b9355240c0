import { z } from 'zod';
import { rowChangeKinds, type ChangedRows, type Comparison } from './comparison';
import type { Job } from '../activity/job';
import { datasetId, id, takes } from '../takes';

/** Without a `versionId`, the version in use. */
const side = z.strictObject({ datasetId, versionId: id.optional() });
const sides = { old: side, new: side };

export const comparisons = {
  /**
   * `key` is names of columns, or none for whole rows. It is kept for the newer dataset's later comparisons, until null
   * forgets it. With no key given or kept, one is looked for.
   */
  'comparisons.run': takes({
    ...sides,
    key: z.array(z.string()).nullish(),
    automatic: z.boolean().optional(),
  }).gives<Job>(),
  /** The last that was run of the two. Null if there is none, as their columns are now read. */
  'comparisons.get': takes(sides).gives<Comparison | null>(),
  /** A page of that comparison's rows, in the order of their file. `column` keeps the rows that changed in it. */
  'comparisons.rows': takes({
    ...sides,
    kind: z.enum(rowChangeKinds),
    column: z.string().optional(),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(1000).default(50),
  }).gives<ChangedRows>(),
};
