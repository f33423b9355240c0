import { pointAt, type Points } from './points';

export interface Fit {
  centres: number[][];
  inertia: number;
}

/** Gives each point its nearest centre, or the first of several, and its squared distance from it. */
export function nearest(
  { coordinates, width, count }: Points,
  centres: number[][],
  labels = new Uint8Array(count),
  distances = new Float64Array(count),
) {
  const flat = Float64Array.from(centres.flat());
  const clusters = centres.length;
  for (let index = 0; index < count; index++) {
    const start = index * width;
    let least = Infinity;
    let label = 0;
    for (let cluster = 0; cluster < clusters; cluster++) {
      let distance = 0;
      for (let axis = 0; axis < width; axis++) {
        const gap = coordinates[start + axis]! - flat[cluster * width + axis]!;
        distance += gap * gap;
      }
      if (distance < least) {
        least = distance;
        label = cluster;
      }
    }
    labels[index] = label;
    distances[index] = least;
  }
  return { labels, distances };
}

/**
 * Moves centres to the weighted means of their points, until a pass gains less than the share `tolerance` of the inertia.
 * ml-kmeans knows no weights, and needs an array for each row. A centre with no point moves to the farthest one.
 */
export function refine(points: Points, start: number[][], tolerance: number, mostPasses: number) {
  const { coordinates, width, count, weights } = points;
  const labels = new Uint8Array(count);
  const distances = new Float64Array(count);
  let centres = start;
  for (let pass = 1, before = Infinity; ; pass++) {
    nearest(points, centres, labels, distances);
    const sums = new Float64Array(centres.length * width);
    const sizes = new Float64Array(centres.length);
    let inertia = 0;
    for (let index = 0; index < count; index++) {
      const weight = weights ? weights[index]! : 1;
      const label = labels[index]!;
      sizes[label]! += weight;
      inertia += weight * distances[index]!;
      for (let axis = 0; axis < width; axis++)
        sums[label * width + axis]! += weight * coordinates[index * width + axis]!;
    }
    const empty = sizes.indexOf(0);
    if (empty >= 0 && inertia > 0) {
      centres = centres.with(empty, pointAt(points, distances.indexOf(distances.reduce((a, b) => Math.max(a, b)))));
      continue;
    }
    if (inertia === 0 || pass >= mostPasses || before - inertia <= tolerance * inertia)
      return { centres, inertia, labels, sizes };
    before = inertia;
    centres = centres.map((centre, cluster) =>
      centre.map((_, axis) => sums[cluster * width + axis]! / sizes[cluster]!),
    );
  }
}
