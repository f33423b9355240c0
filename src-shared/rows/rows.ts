import { z } from 'zod';
import { scalar } from '../columns/profile';

const column = z.int().min(0);

const span = { first: z.int().min(1), last: z.int().min(0) };
const interval = z.strictObject({ column, min: z.number(), max: z.number() });

/** All that it takes to say which cluster a row is in: the one whose centre is nearest, once it is standardised. */
export const clusterModel = z
  .strictObject({
    ...span,
    columns: z
      .array(z.strictObject({ column, mean: z.number(), scale: z.number().positive() }))
      .min(1)
      .max(100),
    centres: z.array(z.array(z.number())).min(1).max(100),
  })
  .refine(
    ({ columns, centres }) => centres.every((centre) => centre.length === columns.length),
    'each centre needs a number for each column',
  );
export type ClusterModel = z.infer<typeof clusterModel>;

/** Picks rows. Each count in a profile has a filter that gives exactly the rows that it counted. */
const rowFilter = z.discriminatedUnion('kind', [
  /** `distinct` is the first row of each value; `repeated` is every row whose value occurs again. */
  z.strictObject({
    kind: z.enum(['valid', 'missing', 'mismatched', 'infinite', 'distinct', 'unique', 'repeated']),
    column,
  }),
  /** Rows that count for, or against, the column's score. */
  z.strictObject({ kind: z.enum(['good', 'bad']), column }),
  /** By typed value: 1 matches `1.00`. */
  z.strictObject({ kind: z.literal('equals'), column, value: scalar }),
  /** By exact text. */
  z.strictObject({ kind: z.literal('text'), column, text: z.string() }),
  /** Ignores case. Without a column, it searches them all. */
  z.strictObject({ kind: z.literal('contains'), column: column.optional(), text: z.string() }),
  /** By typed value, inclusive unless said. Dates are written as ISO. */
  z.strictObject({
    kind: z.literal('range'),
    column,
    min: scalar.optional(),
    max: scalar.optional(),
    exclusive: z.boolean().optional(),
  }),
  /** By its index in the column's `histogram`, or in its `rareValues`. */
  z.strictObject({ kind: z.enum(['bin', 'rare']), column, index: z.int().min(0) }),
  z.strictObject({ kind: z.literal('pattern'), column, pattern: z.string() }),
  z.strictObject({ kind: z.literal('length'), column, length: z.int().min(0) }),
  z.strictObject({ kind: z.enum(['anyMissing', 'anyMismatched']) }),
  /** `duplicateRows` is the repeats after the first; `duplicateGroups` includes the first. */
  z.strictObject({ kind: z.enum(['duplicateRows', 'duplicateGroups']), columns: z.array(column).min(1).optional() }),
  /** Rows whose exact texts in some columns are one of these lists. */
  z.strictObject({ kind: z.literal('cells'), columns: z.array(column).min(1), texts: z.array(z.array(z.string())) }),
  /** By their numbers, counted from 1. */
  z.strictObject({ kind: z.literal('rows'), rows: z.array(z.int().min(1)).min(1).max(100_000) }),
  /** From one row number to another, inclusive. */
  z.strictObject({ kind: z.literal('span'), ...span }),
  /** Rows with a finite value of its type in each of these columns, or the rest. */
  z.strictObject({ kind: z.enum(['complete', 'incomplete']), columns: z.array(column).min(1) }),
  /** A rectangle of a scatter, inclusive, in the units of its axes. */
  z.strictObject({ kind: z.literal('region'), x: interval, y: interval }),
  /** By the cluster's index. */
  z.strictObject({ kind: z.literal('cluster'), model: clusterModel, cluster: z.int().min(0) }),
  /** Rows that fail a check of the query's analysis, by its index; without one, any check. */
  z.strictObject({ kind: z.literal('failing'), check: z.int().min(0).optional() }),
  /** Rows for which a check of the query's analysis found one of these, by their indexes in its `outcomes`. */
  z.strictObject({ kind: z.literal('outcome'), check: z.int().min(0), outcomes: z.array(z.int().min(0)) }),
]);
export type RowFilter = z.infer<typeof rowFilter>;

export const rowQuery = z.strictObject({
  /** Takes the rows from the version that this analysis ran on, and marks what it found in them. */
  analysisId: z.string().optional(),
  /** A row must pass them all. */
  filters: z.array(rowFilter).max(50).default([]),
  /** By typed value, then mismatched cells, then missing ones. Ties keep the file's order. */
  sort: z.strictObject({ column, descending: z.boolean() }).optional(),
});
export type RowQuery = z.infer<typeof rowQuery>;

export interface CellFault {
  column: number;
  kind: 'missing' | 'mismatched';
}

export interface PageRow {
  /** The data row in the file, counted from 1. */
  row: number;
  /** The text as read. An absent cell is `""`. */
  cells: string[];
  faults: CellFault[];
  /** The checks of the query's analysis that the row fails: each one's index, and that of its outcome. */
  failures: { check: number; outcome: number }[];
}

export interface RowPage {
  /** How many rows pass the filters. */
  total: number;
  rows: PageRow[];
}
