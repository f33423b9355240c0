import { z } from 'zod';
import type { Job } from '../activity/job';
import { columnSettings, type Profile } from './profile';
import { datasetId, id, takes } from '../takes';

export const columns = {
  /** Without `versionId`, of the version in use. With `columns`, its variables, totals and score are those of these alone. */
  'profiles.get': takes({
    datasetId,
    versionId: id.optional(),
    columns: z.array(z.string()).optional(),
  }).gives<Profile>(),
  /**
   * Replaces the settings of the named columns, and brings the profile up to date. With `partial`, it changes only the
   * settings that are given, and the job's `result` has the `columns`.
   */
  'columns.configure': takes({
    datasetId,
    columns: z.array(z.strictObject({ name: z.string(), settings: columnSettings })),
    partial: z.boolean().default(false),
  }).gives<Job>(),
};
