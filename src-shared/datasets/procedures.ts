import { z } from 'zod';
import type { Dataset, DatasetDetail } from './dataset';
import { tags } from '../datastores/datastore';
import { sourceDetails } from '../import/import';
import type { Job } from '../activity/job';
import { columnSettings } from '../columns/profile';
import { datasetId, id, name, takes } from '../takes';

export const datasets = {
  'datasets.list': takes({}).gives<Dataset[]>(),
  'datasets.get': takes({ datasetId }).gives<DatasetDetail>(),
  /** `versionId` goes back, or forward, to that version. */
  'datasets.update': takes({
    datasetId,
    name: name.optional(),
    source: sourceDetails.optional(),
    versionId: id.optional(),
    tags: tags.optional(),
    /** A column of dates, times or numbers. */
    incrementalColumn: z.string().nullish(),
  }).gives<Dataset>(),
  'datasets.delete': takes({ datasetId }).gives<null>(),
  /** Any version that was made from one of them must be among them, and one version must remain. */
  'datasets.deleteVersions': takes({ datasetId, versionIds: z.array(id).min(1) }).gives<Job>(),
  /** Replaces the settings of the named columns, and brings the profile up to date. */
  'columns.configure': takes({
    datasetId,
    columns: z.array(z.strictObject({ name: z.string(), settings: columnSettings })),
  }).gives<Job>(),
};
