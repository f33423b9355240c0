import { nearest } from './lloyd';
import type { Points } from './points';

/** The mean silhouette, in which a point alone in its cluster counts 0. Null unless two clusters have points. */
export function silhouette(points: Points, centres: number[][]): number | null {
  const { coordinates, width, count } = points;
  const { labels } = nearest(points, centres);
  const clusters = centres.length;
  const sizes = centres.map((_, cluster) => labels.filter((label) => label === cluster).length);
  if (sizes.filter(Boolean).length < 2) return null;
  const sums = new Float64Array(count * clusters);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) {
      let squares = 0;
      for (let axis = 0; axis < width; axis++) {
        const gap = coordinates[a * width + axis]! - coordinates[b * width + axis]!;
        squares += gap * gap;
      }
      sums[a * clusters + labels[b]!]! += Math.sqrt(squares);
      sums[b * clusters + labels[a]!]! += Math.sqrt(squares);
    }
  }
  const total = labels.reduce((sum, own, index) => {
    if (sizes[own] === 1) return sum;
    const within = sums[index * clusters + own]! / (sizes[own]! - 1);
    const between = Math.min(
      ...sizes.map((size, other) => (other === own || size === 0 ? Infinity : sums[index * clusters + other]! / size)),
    );
    return sum + (between - within) / Math.max(within, between);
  }, 0);
  return total / count;
}
