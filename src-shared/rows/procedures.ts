import { z } from 'zod';
import { limits } from '../limits';
import type { Scalar } from '../columns/profile';
import { rowQuery, type RowPage } from './rows';
import { datasetId, takes } from '../takes';

export const rows = {
  /** `columns` narrows `cells` to the columns from `start` up to `end`, for tables too wide to fetch whole. */
  'rows.page': takes({
    datasetId,
    query: rowQuery.prefault({}),
    offset: z.int().min(0),
    limit: z.int().min(1).max(limits.pageRows),
    columns: z.strictObject({ start: z.int().min(0), end: z.int().min(0) }).optional(),
  }).gives<RowPage>(),
  /** Reads what was typed as a cell of a column of numbers or dates, and gives the value that a filter takes. */
  'rows.readValue': takes({ datasetId, column: z.int().min(0), text: z.string().max(200) }).gives<Scalar>(),
};
