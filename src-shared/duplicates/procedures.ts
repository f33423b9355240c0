import { z } from 'zod';
import type { Job } from '../activity/job';
import { datasetId, takes } from '../takes';

/** Indexes. Without them, whole rows are compared. Rows in which all the chosen cells are missing match nothing. */
const columns = z.array(z.int().min(0)).min(1).optional();

export interface Duplicates {
  countGroups: number;
  /** The rows in those groups. */
  countRows: number;
  /** The rows after the first of each group, which removing takes away. */
  countSurplus: number;
  /** In the order of their first rows. `cells` is the first row's text in the compared columns. */
  groups: { size: number; rows: number[]; cells: string[] }[];
}

export const duplicates = {
  /** Rows with exactly the same text. `rowsPerGroup` cuts each group's list of rows short. */
  'duplicates.find': takes({
    datasetId,
    columns,
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(5000).default(100),
    rowsPerGroup: z.int().min(1).optional(),
  }).gives<Duplicates>(),
  /** Adds a step that keeps the first row of each group, as `steps.add` does. */
  'duplicates.remove': takes({ datasetId, columns }).gives<Job>(),
};
