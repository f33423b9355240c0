import type { Clustering, Summary } from '@shared/relations/relations';
import { sum } from '@shared/sum';
import { refine } from './lloyd';
import type { Standardised } from './points';
import { scatterOf, type Plotted } from './scatter';

/** One column in each cluster, and its share of the inertia. */
function summarise(values: Float64Array, scale: number, places: Int32Array, labels: Uint8Array, sizes: number[]) {
  const each = (start: number) => new Float64Array(sizes.length).fill(start);
  const [origins, sums, squares, mins, maxes] = [each(0), each(0), each(0), each(Infinity), each(-Infinity)];
  for (const cluster of sizes.keys()) origins[cluster] = values[places[labels.indexOf(cluster)]!]!;
  for (let index = 0; index < places.length; index++) {
    const value = values[places[index]!]!;
    const label = labels[index]!;
    sums[label]! += value - origins[label]!;
    if (value < mins[label]!) mins[label] = value;
    if (value > maxes[label]!) maxes[label] = value;
  }
  const means = sums.map((sum, cluster) => origins[cluster]! + sum / sizes[cluster]!);
  for (let index = 0; index < places.length; index++) {
    const gap = (values[places[index]!]! - means[labels[index]!]!) / scale;
    squares[labels[index]!]! += gap * gap;
  }
  const summaries = sizes.map((size, cluster): Summary => ({
    mean: means[cluster]!,
    stdDev: size > 1 ? scale * Math.sqrt(squares[cluster]! / (size - 1)) : null,
    min: mins[cluster]!,
    max: maxes[cluster]!,
  }));
  return { summaries, inertia: squares.reduce((sum, part) => sum + part) };
}

/** Settles fitted centres on every row, numbers the clusters from the largest, and describes them. */
export function assignAll(
  plotted: Plotted[],
  { all, places, columns }: Standardised,
  fitted: number[][],
  firstRow: number,
): Pick<Clustering, 'clusters' | 'inertia' | 'scatter'> & { centres: number[][] } {
  const settled = refine(all, fitted, 3e-4, 20);
  const bySize = [...fitted.keys()].sort((a, b) => settled.sizes[b]! - settled.sizes[a]!);
  const ordered = bySize.map((cluster) => settled.centres[cluster]!);
  // A row midway between two centres goes to the first, so the rows are assigned again in the final order.
  const { centres, labels, sizes } = refine(all, ordered, 0, 1);
  const parts = plotted.map(({ values }, axis) => summarise(values, columns[axis]!.scale, places, labels, [...sizes]));
  return {
    centres,
    clusters: Array.from(sizes, (size, cluster) => {
      const summary = parts.map(({ summaries }) => summaries[cluster]!);
      return { centroid: summary.map(({ mean }) => mean), size, summary };
    }),
    inertia: sum(parts, ({ inertia }) => inertia),
    scatter: scatterOf(plotted[0]!, plotted[1]!, firstRow, places, labels, centres.length),
  };
}
