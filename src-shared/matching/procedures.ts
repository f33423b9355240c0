import { z } from 'zod';
import type { Job } from '../activity/job';
import { groupOrders, matchingLimits, type MatchedGroup, type Matching } from './matching';
import { datasetId, takes } from '../takes';

/** Row numbers, counted from 1. */
const rows = z.array(z.int().min(1)).default([]);
/** The `id` of what `matching.get` gave. If the version or the search has changed since, the call is refused. */
const matchingId = z.string();
const page = { datasetId, matchingId, offset: z.int().min(0).default(0) };

export const matching = {
  /**
   * Finds fuzzy duplicates, and stores them with the version in use. Without `columns` (indexes), it chooses them. A
   * search that was made before ends at once. The job's type is `match`.
   */
  'matching.find': takes({
    datasetId,
    columns: z
      .array(z.int().min(0))
      .min(1, 'choose at least one')
      .max(matchingLimits.columns, `choose at most ${matchingLimits.columns}`)
      .optional(),
  }).gives<Job>(),
  /** The last search of the version in use. Never computes. Call it when a job ends, and when the dataset changes. */
  'matching.get': takes({ datasetId }).gives<Matching | null>(),
  /** A page of the `countGroups` groups, with their cells. */
  'matching.groups': takes({
    ...page,
    limit: z.int().min(1).max(200).default(20),
    order: z.enum(groupOrders).default('row'),
  }).gives<MatchedGroup[]>(),
  /** Like `matching.groups` in the order of rows, with the number of every row and no cells. */
  'matching.rows': takes({ ...page, limit: z.int().min(1).max(5000).default(5000) }).gives<
    (Pick<MatchedGroup, 'probability' | 'survivor'> & { rows: number[] })[]
  >(),
  /** Adds a step that keeps one row of each group, as `steps.add` does, unless no row is to go. */
  'matching.remove': takes({
    datasetId,
    matchingId,
    /** Rows to keep in place of their groups' proposed survivors: at most one for each group. */
    survivors: rows,
    /** The ids of groups that are not duplicates. All their rows stay. */
    rejectedGroups: rows,
    /** Rows that do not belong to their group. They stay, and if one was the survivor, so does the fullest of the rest. */
    rejectedRows: rows,
  }).gives<Job>(),
};
