import { z } from 'zod';
import type { ColumnType, Variable } from '../columns/profile';
import type { ClusterModel, RowFilter } from '../rows/rows';

export const correlationMethods = ['pearson', 'spearman', 'kendall'] as const;
export type CorrelationMethod = (typeof correlationMethods)[number];

export const relationLimits = {
  /** The most columns that can be asked for, and the most that are taken when none are named. */
  correlatedColumns: 200,
  defaultColumns: 30,
  categories: 1000,
  clusteredColumns: 50,
  clusters: 25,
  /** Rows times columns, all of which are held in memory. */
  cells: 100_000_000,
} as const;

/** The first (`head`) or last (`tail`) `count` rows. Without a count, all of them. */
export const rowChoice = { count: z.int().min(1).optional(), sampling: z.enum(['head', 'tail']).default('head') };
export interface RowChoice {
  count?: number;
  sampling: 'head' | 'tail';
}

/** How a column takes part. Dates are numbers; identifiers and free text are `unsuited`. */
export type Treatment = 'number' | 'category' | 'unsuited';

const identifying = ['uuid', 'url', 'email', 'phone', 'ssn', 'card_number', 'iban', 'ip_address', 'street_address'];

export function treatmentOf({ type, countDistinct, countValid, semanticType, patterns }: Variable): Treatment {
  if (type === 'boolean' || type === 'empty') return 'category';
  if (type !== 'string') return 'number';
  if (identifying.includes(semanticType ?? '') || patterns[0]?.pattern === '(long text)') return 'unsuited';
  // Where few values repeat, any association looks perfect.
  const repeats = countDistinct <= Math.max(2, countValid / 2);
  return repeats && countDistinct <= relationLimits.categories ? 'category' : 'unsuited';
}

/** The columns that are correlated when none are named, in the table's order. Numbers have the first claim. */
export function defaultColumns(variables: Variable[], most: number = relationLimits.defaultColumns): number[] {
  const treatedAs = (treatment: Treatment) =>
    variables.flatMap((variable, index) =>
      treatmentOf(variable) === treatment && variable.countValid > 0 ? [index] : [],
    );
  return [...treatedAs('number'), ...treatedAs('category')].slice(0, most).sort((a, b) => a - b);
}

/** A `coefficient` runs from -1 to 1. The others run from 0 to 1, and are the same under every method. */
export type Measure = 'coefficient' | 'cramersV' | 'correlationRatio';

export const methodLabels = { pearson: 'Pearson', spearman: 'Spearman', kendall: 'Kendall' } as const;

export const measureLabel = (measure: Measure, method: CorrelationMethod): string =>
  ({ coefficient: methodLabels[method], cramersV: "Cramér's V", correlationRatio: 'Correlation ratio' })[measure];

/** Every matrix is square and symmetric, in the order of `variables`. */
export interface Correlation {
  method: CorrelationMethod;
  /** The rows analysed. */
  count: number;
  variables: string[];
  coefficients: (number | null)[][];
  /** The rows in which both cells hold a finite value of their column's type. */
  counts: number[][];
  /** Null where a column is `unsuited`. */
  measures: (Measure | null)[][];
  /** A sentence for each null coefficient. */
  reasons: (string | null)[][];
}

export interface Stored {
  id: string;
  createdAt: string;
  /** One of its columns is now read differently. Its figures are those of the old reading, and its filters are not. */
  stale: boolean;
  /** The indexes in the dataset of `variables`. */
  columns: number[];
  rows: RowChoice;
}

export interface Correlations extends Stored {
  /** One for each method, in the order asked. */
  matrices: Correlation[];
  /** Suitable columns that were not taken, because none were named and the table is very wide. */
  countColumnsLeftOut: number;
}

/** A value on the axis of a date or a time is milliseconds since 1970, in UTC. */
export interface Axis {
  column: number;
  name: string;
  type: ColumnType;
}

/** Stands for every row, in a bounded number of marks. With few rows, all are in `points` and `cells` is empty. */
export interface Scatter {
  x: Axis & { min: number; max: number };
  y: Axis & { min: number; max: number };
  /** Rows drawn where they are: all, or those alone in their cell. `row` counts from 1; `group` is the cluster, or 0. */
  points: [x: number, y: number, row: number, group: number][];
  /** The rows of one group that share a cell of a fine grid, at their mean position. */
  cells: [x: number, y: number, count: number, group: number][];
  /** The size of the grid's cells, in the axes' units. Null when every row is a point. */
  cellSize: [width: number, height: number] | null;
}

export interface Category {
  label: string;
  /** Among the pair's rows. */
  count: number;
  /** Picks the rows with this value. Add the pair's `filters`. */
  filter: RowFilter;
}

export interface Summary {
  mean: number;
  /** Null for one row. */
  stdDev: number | null;
  min: number;
  max: number;
}

/** Categories come commonest first, 30 at most. `countOther` is the rows of the pair that are in the rest. */
export type PairDetail = {
  /** The rows in which both cells hold a value. */
  count: number;
  /** Pick exactly those rows. For a region of a scatter, add a `region` filter. */
  filters: RowFilter[];
} & (
  | { kind: 'scatter'; scatter: Scatter }
  | {
      kind: 'counts';
      x: Axis & { categories: Category[] };
      y: Axis & { categories: Category[] };
      /** `counts[i][j]` is for `x.categories[i]` and `y.categories[j]`. Both their filters together open its rows. */
      counts: number[][];
      countOther: number;
    }
  | {
      kind: 'groups';
      category: Axis;
      value: Axis;
      groups: (Category & Summary & { q1: number; median: number; q3: number })[];
      countOther: number;
    }
);

export interface Cluster {
  /** The mean of its rows, in the columns' own units. */
  centroid: number[];
  size: number;
  /** For each of `variables`. */
  summary: Summary[];
}

export interface Clustering extends Stored {
  method: 'kmeans';
  /** The rows that were clustered: the sum of the sizes. */
  count: number;
  variables: string[];
  axes: Axis[];
  /** Largest first. The label that people see, and that is exported, is the index plus 1. */
  clusters: Cluster[];
  /** Chosen rows with a missing, mismatched or infinite cell in one of the columns. */
  countLeftOut: number;
  /** The size of the seeded sample that was fitted before every row was assigned. Null if all rows were fitted. */
  sampleSize: number | null;
  /** The sum over all rows of the squared distance to their centroid, in standardised units. */
  inertia: number;
  /** Of the first two columns. */
  scatter: Scatter;
  /** For the filter `{ kind: 'cluster', model, cluster: index }` and the export column `{ clusters: model }`. */
  model: ClusterModel;
}

export interface ClusterSuggestion extends Stored {
  variables: string[];
  /** The number of clusters with the highest silhouette. */
  suggested: number;
  /** From 1 cluster, which has no silhouette, up to 10. */
  trials: { clusters: number; inertia: number; silhouette: number | null }[];
  /** The sizes of the seeded samples that the figures come from. Null where they come from all rows. */
  sampleSize: number | null;
  silhouetteSampleSize: number | null;
}

/** The latest of each kind for the version in use. */
export interface Relations {
  correlations: Correlations | null;
  clustering: Clustering | null;
  suggestion: ClusterSuggestion | null;
}
