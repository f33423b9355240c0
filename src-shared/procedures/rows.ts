import { z } from 'zod';
import { limits } from '../limits';
import { rowQuery, type RowPage } from '../rows';
import { datasetId, takes } from './takes';

export const rows = {
  /** `columns` narrows `cells` to the columns from `start` up to `end`, for tables too wide to fetch whole. */
  'rows.page': takes({
    datasetId,
    query: rowQuery.prefault({}),
    offset: z.int().min(0),
    limit: z.int().min(1).max(limits.pageRows),
    columns: z.strictObject({ start: z.int().min(0), end: z.int().min(0) }).optional(),
  }).gives<RowPage>(),
};
