import { kmeans } from 'ml-kmeans';
import { nearest, refine, type Fit } from './lloyd';
import { pointAt, type Points } from './points';
import { seededRandom } from './random';

/** Adds the best of a few points, drawn by their share of the inertia, as greedy k-means++ does. */
function nextCentre(points: Points, distances: Float64Array, trials: number, random: () => number) {
  const { weights } = points;
  const costOf = (all: Float64Array, index: number) => all[index]! * (weights ? weights[index]! : 1);
  const totalOf = (all: Float64Array) => {
    let total = 0;
    for (let index = 0; index < all.length; index++) total += costOf(all, index);
    return total;
  };
  const total = totalOf(distances);
  const candidates = Array.from({ length: trials }, () => {
    let drawn = 0;
    for (let left = random() * total; drawn < points.count - 1 && (left -= costOf(distances, drawn)) >= 0;) drawn++;
    const centre = pointAt(points, drawn);
    const after = nearest(points, [centre]).distances;
    for (let index = 0; index < after.length; index++) after[index] = Math.min(after[index]!, distances[index]!);
    return { centre, distances: after, inertia: totalOf(after) };
  });
  return candidates.reduce((best, each) => (each.inertia < best.inertia ? each : best));
}

/** ml-kmeans' own k-means++ knows no weights, so it would never start a cluster among rare, far-off rows. */
function startingCentres(points: Points, clusters: number, random: () => number): number[][] {
  const first = nextCentre(points, new Float64Array(points.count).fill(1), 1, random).centre;
  const centres = [first];
  let { distances } = nearest(points, centres);
  while (centres.length < clusters) {
    const next = nextCentre(points, distances, 2 + Math.floor(Math.log(clusters)), random);
    centres.push(next.centre);
    distances = next.distances;
  }
  return centres;
}

/** One seeded restart: ml-kmeans fits the even sample, and the weighted one then corrects and scores its centres. */
export function fitOnce(sample: Points, even: Points, clusters: number, seed: number): Fit {
  const initialization = startingCentres(sample, clusters, seededRandom(seed));
  const rows = Array.from({ length: even.count }, (_, index) => pointAt(even, index));
  const { centroids } = kmeans(rows, clusters, { initialization, tolerance: 1e-4 });
  const { centres, inertia } = refine(sample, centroids, 1e-4, 100);
  return { centres, inertia };
}
