import { z } from 'zod';
import type { Job } from '../activity/job';
import { columnSettings, type ColumnType, type Profile } from './profile';
import { datasetId, id, takes } from '../takes';

export interface ColumnMatch {
  name: string;
  type: ColumnType;
  match: { rule: string; reason: string } | null;
}

/** Columns are named as checks name them: exactly or, failing that, in another case. */
export const profiles = {
  /** Without `versionId`, of the version in use. With `columns`, its variables, totals and score are those of these alone. */
  'profiles.get': takes({
    datasetId,
    versionId: id.optional(),
    columns: z.array(z.string()).optional(),
  }).gives<Profile>(),
  /** Changes only the settings that are given. The job's `result` has the `columns`, if any were named. */
  'profiles.revise': takes({
    datasetId,
    columns: z.array(z.strictObject({ name: z.string(), settings: columnSettings })),
  }).gives<Job>(),
  /** The rule that best suits each column. */
  'profiles.matchRules': takes({ datasetId }).gives<ColumnMatch[]>(),
};
