import { z } from 'zod';
import { importSettings, sourceDetails, type Preview } from './import';
import type { Job } from '../activity/job';
import { datasetId, name, path, takes } from '../takes';

const settings = importSettings.default({});

export const imports = {
  /** Reads only the start of the file, unless its format cannot be read in part. */
  'imports.preview': takes({
    file: z.union([z.strictObject({ path }), z.strictObject({ datasetId })]),
    settings,
  }).gives<Preview>(),
  /** Makes a dataset, or with `datasetId` a new version of one, and runs the checks that apply to it. */
  'imports.start': takes({
    path,
    settings,
    datasetId: datasetId.optional(),
    /** A new version also takes the settings that were chosen for the one in use, where `settings` has no others. */
    carrySettings: z.boolean().default(true),
    name: name.optional(),
    source: sourceDetails.optional(),
  }).gives<Job>(),
  'imports.sample': takes({}).gives<Job>(),
  /** Reads the stored file again with other settings, as a new version. */
  'imports.reread': takes({ datasetId, settings }).gives<Job>(),
  /** Writes every skipped or repaired line to a CSV file. */
  'imports.saveReport': takes({ datasetId, path }).gives<Job>(),
};
