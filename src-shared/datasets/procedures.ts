import { z } from 'zod';
import type { Dataset, DatasetDetail } from './dataset';
import { tags } from '../datastores/datastore';
import { sourceDetails } from '../import/import';
import type { Job } from '../activity/job';
import { datasetId, id, name, takes } from '../takes';

export const datasets = {
  'datasets.list': takes({}).gives<Dataset[]>(),
  'datasets.get': takes({ datasetId }).gives<DatasetDetail>(),
  'datasets.update': takes({
    datasetId,
    name: name.optional(),
    source: sourceDetails.optional(),
    tags: tags.optional(),
    /** A column of dates, times or numbers. */
    incrementalColumn: z.string().nullish(),
  }).gives<Dataset>(),
  'datasets.delete': takes({ datasetId }).gives<null>(),
  /** Puts the delivery of that version in use, with the dataset's steps run on it. */
  'datasets.useDelivery': takes({ datasetId, versionId: id }).gives<Job>(),
  /** Deletes deliveries, with what steps made of them. One must remain, and the latest takes the place of one in use. */
  'datasets.deleteVersions': takes({ datasetId, versionIds: z.array(id).min(1) }).gives<Job>(),
};
