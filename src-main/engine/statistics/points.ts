import { AssayError } from '@shared/errors';
import type { ClusterModel } from '@shared/rows/rows';
import { sharedDoubles, sharedIntegers } from '../workers/shared';
import { seededRandom } from './random';
import { completeRows, type Plotted } from './scatter';

const sampleSize = 10_000;
const evenSampleSize = 2000;

/** `count` points, one after another, each of `width` coordinates. Without `weights`, each stands for one row. */
export interface Points {
  coordinates: Float64Array;
  width: number;
  count: number;
  weights?: Float64Array;
}

export interface Standardised {
  columns: ClusterModel['columns'];
  /** The place in the columns of each of `all`. */
  places: Int32Array;
  all: Points;
  /** Stands for all rows by its weights, and misses no far-off one. */
  sample: Points;
  /** A smaller sample, in which every row had the same chance. */
  even: Points;
  /** How many different points there are, counted no further than was asked. */
  distinct: number;
}

/** A loop, since every restart copies thousands of points, and `Array.from` of a view is several times slower. */
export function pointAt({ coordinates, width }: Points, index: number): number[] {
  const point = [];
  for (let axis = 0; axis < width; axis++) point.push(coordinates[index * width + axis]!);
  return point;
}

function pick(from: Points, indexes: number[], weights?: number[]): Points {
  const coordinates = sharedDoubles(indexes.length * from.width);
  indexes.forEach((index, place) => coordinates.set(pointAt(from, index), place * from.width));
  return { coordinates, width: from.width, count: indexes.length, weights: weights && Float64Array.from(weights) };
}

/**
 * A row's chance grows with its squared distance from the mean, and its weight is the inverse (a lightweight coreset).
 * In a skewed column a few rows hold most of the inertia, and an even sample would miss them.
 */
function weightedSample(all: Points): Points {
  const { coordinates, width, count } = all;
  if (count <= sampleSize) return all;
  let total = 0;
  for (let index = 0; index < coordinates.length; index++) total += coordinates[index]! * coordinates[index]!;
  const random = seededRandom(0);
  const indexes = [];
  const weights = [];
  for (let index = 0; index < count; index++) {
    let squares = 0;
    for (let at = index * width; at < (index + 1) * width; at++) squares += coordinates[at]! * coordinates[at]!;
    const chance = Math.min(1, (sampleSize / 2) * (1 / count + squares / (total || 1)));
    if (random() >= chance) continue;
    indexes.push(index);
    weights.push(1 / chance);
  }
  return pick(all, indexes, weights);
}

function evenSample(all: Points): Points {
  if (all.count <= evenSampleSize) return all;
  const random = seededRandom(1);
  const indexes = new Set<number>();
  while (indexes.size < evenSampleSize) indexes.add(Math.floor(random() * all.count));
  return pick(all, [...indexes]);
}

function countDistinct(all: Points, enough: number): number {
  const { coordinates, width } = all;
  const found: number[] = [];
  const same = (a: number, b: number) => {
    for (let axis = 0; axis < width; axis++) if (coordinates[a + axis] !== coordinates[b + axis]) return false;
    return true;
  };
  for (let start = 0; start < coordinates.length && found.length < enough; start += width) {
    if (!found.some((known) => same(known, start))) found.push(start);
  }
  return found.length;
}

/** The mean and the population's standard deviation. A constant column gets a scale of 1. */
function scaleOf({ axis, values }: Plotted, places: Int32Array): ClusterModel['columns'][number] {
  const origin = values[places[0]!] ?? 0;
  let sum = 0;
  let reach = 0;
  for (let index = 0; index < places.length; index++) {
    const offset = values[places[index]!]! - origin;
    sum += offset;
    if (Math.abs(offset) > reach) reach = Math.abs(offset);
  }
  if (reach === 0) return { column: axis.column, mean: origin, scale: 1 };
  const mean = origin + sum / places.length;
  let squares = 0;
  for (let index = 0; index < places.length; index++) {
    const share = (values[places[index]!]! - mean) / reach;
    squares += share * share;
  }
  const scale = reach * Math.sqrt(squares / places.length);
  if (!Number.isFinite(scale))
    throw new AssayError('invalid_input', `The numbers in ${axis.name} are too large to be clustered.`);
  return { column: axis.column, mean, scale };
}

/** The rows that have every value, as points whose coordinates have a mean of 0 and a deviation of 1. */
export function standardise(plotted: Plotted[], enoughDistinct: number): Standardised {
  const complete = completeRows(plotted.map(({ values }) => values));
  const [count, width] = [complete.length, plotted.length];
  const places = sharedIntegers(count);
  places.set(complete);
  const columns = plotted.map((column) => scaleOf(column, places));
  const coordinates = sharedDoubles(count * width);
  columns.forEach(({ mean, scale }, axis) => {
    const { values } = plotted[axis]!;
    for (let index = 0; index < count; index++)
      coordinates[index * width + axis] = (values[places[index]!]! - mean) / scale;
  });
  const all = { coordinates, width, count };
  const distinct = countDistinct(all, enoughDistinct);
  return { columns, places, all, sample: weightedSample(all), even: evenSample(all), distinct };
}
