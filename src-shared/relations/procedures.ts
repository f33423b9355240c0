import { z } from 'zod';
import type { Job } from '../activity/job';
import {
  correlationMethods,
  relationLimits,
  rowChoice,
  type PairDetail,
  type Relations,
  type Scatter,
} from './relations';
import { clusterModel } from '../rows/rows';
import { datasetId, takes } from '../takes';

const column = z.int().min(0);
const columns = (most: number) =>
  z
    .array(column)
    .min(2, 'choose at least two')
    .max(most, `choose at most ${most}`)
    .refine((all) => new Set(all).size === all.length, 'choose each only once');
/** That of a job's result. Without it the latest is taken, which may be another caller's. */
const relationId = z.string().max(100).optional();
const method = z.enum(correlationMethods);
const clustered = { datasetId, columns: columns(relationLimits.clusteredColumns), ...rowChoice };
const clusterRange = `must be from 1 to ${relationLimits.clusters}`;

/** Each job stores its result with the version in use. One that was asked for before ends at once, with that result. */
export const relations = {
  /**
   * Never computes. Call it when a job ends, and when the dataset changes. With `anyVersion` or a `relationId`, the
   * result of another version is given, as `stale`, where the one in use has none.
   */
  'relations.get': takes({ datasetId, relationId, anyVersion: z.boolean().default(false) }).gives<Relations>(),
  /** Without `columns`, it takes `defaultColumns`. */
  'relations.correlate': takes({
    datasetId,
    columns: columns(relationLimits.correlatedColumns).optional(),
    methods: z
      .array(method)
      .min(1)
      .default([...correlationMethods]),
    ...rowChoice,
  }).gives<Job>(),
  /** What lies behind one cell of a matrix. Give it the result's `rows`. An `unsuited` column is refused. */
  'relations.pair': takes({ datasetId, x: column, y: column, ...rowChoice }).gives<PairDetail>(),
  /** k-means, on columns whose treatment is `number`. The job fails with a message if there are too few different points. */
  'relations.cluster': takes({
    ...clustered,
    clusters: z.int().min(1, clusterRange).max(relationLimits.clusters, clusterRange).default(3),
  }).gives<Job>(),
  /** A clustering's scatter along two other columns. */
  'relations.clusterScatter': takes({ datasetId, model: clusterModel, x: column, y: column }).gives<Scatter>(),
  'relations.suggestClusters': takes(clustered).gives<Job>(),
  /** The chart of one of the results of `relations.get`. `method` chooses among the matrices; the default is the first. */
  'relations.svg': takes({
    datasetId,
    relationId,
    chart: z.enum(['correlations', 'clustering', 'suggestion']),
    method: method.optional(),
    width: z.int().min(200).max(4000).default(900),
    height: z.int().min(200).max(4000).default(640),
  }).gives<string>(),
};
