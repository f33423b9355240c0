import type { Bin, ColumnMeasures, Reading } from '@shared/columns/profile';
import { isTemporal } from '../values/value';
import type { Distribution } from './moments';

const mostBins = 40;
const mostRareValues = 200;
const [second, minute, hour, day] = [1000, 60_000, 3_600_000, 86_400_000];

/** Multiples of a step, from the last at or below `min` to the first above `max`. */
function edgesBy(edge: (step: number) => number, guess: number, min: number, max: number): number[] {
  let step = guess + 1;
  while (edge(step) > min) step--;
  const edges = [edge(step)];
  while (edges.at(-1)! <= max) edges.push(edge(++step));
  return edges;
}

function numberEdges(min: number, max: number, whole: boolean): number[] {
  const largest = Math.max(Math.abs(min), Math.abs(max));
  const spread = max / mostBins - min / mostBins || largest / 100 || 1;
  // A step must be large enough to move a double of this size.
  const least = Math.max(spread, whole ? 1 : 1e-300, largest * 1e-14);
  const exponent = Math.floor(Math.log10(least));
  const digit = [1, 2, 5].find((candidate) => candidate * 10 ** exponent >= least) ?? 10;
  // Written out and parsed, an edge is the same double as a cell with that text.
  return edgesBy((step) => Number(`${step * digit}e${exponent}`), Math.floor(min / (digit * 10 ** exponent)), min, max);
}

function timeEdges(min: number, max: number, wholeDays: boolean): number[] {
  const least = Math.max((max - min) / mostBins, wholeDays ? day : second);
  const steps = [
    second,
    5 * second,
    15 * second,
    minute,
    5 * minute,
    15 * minute,
    hour,
    3 * hour,
    6 * hour,
    day,
    2 * day,
    7 * day,
  ];
  const step = steps.find((candidate) => candidate >= least);
  if (step) return edgesBy((index) => index * step, Math.floor(min / step), min, max);
  const months = [1, 3, 6, 12, 24, 60, 120, 300, 600, 1200, 3000].find((count) => count * 30.5 * day >= least) ?? 6000;
  const start = new Date(min);
  const guess = Math.floor((start.getUTCFullYear() * 12 + start.getUTCMonth()) / months);
  return edgesBy((index) => new Date(0).setUTCFullYear(0, index * months, 1), guess, min, max);
}

function labelOf(position: number, { type, zoned }: Reading): number | string {
  if (!isTemporal(type)) return position;
  const milliseconds = Math.floor(position);
  const [date = '', time = ''] = new Date(milliseconds).toISOString().split('T');
  const microseconds = String(Math.min(999, Math.round((position - milliseconds) * 1000))).padStart(3, '0');
  const exact = `${time.slice(0, -1)}${microseconds}`.replace(/\.?0*$/, '');
  return type === 'date' ? date : `${date}T${exact}${zoned ? 'Z' : ''}`;
}

/** The position of a label, such as a bin's edge. */
export function edgePosition(edge: number | string): number {
  if (typeof edge === 'number') return edge;
  const pastMilliseconds = Number(`0.${/:\d\d\.\d{3}(\d{1,3})/.exec(edge)?.[1] ?? 0}`);
  return Date.parse(edge.includes('T') && !edge.endsWith('Z') ? `${edge}Z` : edge) + pastMilliseconds;
}

export function histogramOf(
  { values, weights }: Distribution,
  reading: Reading,
): Pick<ColumnMeasures, 'histogram' | 'rareValues'> {
  const [min, max] = [values[0], values.at(-1)];
  if (min === undefined || max === undefined) return { histogram: null, rareValues: [] };
  const edges = isTemporal(reading.type)
    ? timeEdges(min, max, reading.type === 'date')
    : numberEdges(min, max, reading.type === 'integer');
  if (!edges.every(Number.isFinite)) return { histogram: null, rareValues: [] };

  let index = 0;
  const bins = edges.slice(1).map((to, place) => {
    const start = index;
    let count = 0;
    while (index < values.length && values[index]! < to) count += weights[index++]!;
    return { from: edges[place]!, to, count, values: values.subarray(start, index) };
  });
  const visible = Math.max(...bins.map((bin) => bin.count)) / 100;
  const faint = bins.filter((bin) => bin.count > 0 && bin.count < visible);
  const rare = faint.flatMap((bin) => {
    const shown = Math.min(bin.values.length, Math.floor(mostRareValues / faint.length));
    return Array.from(
      { length: shown },
      (_, place) => bin.values[Math.ceil(((place + 1) * bin.values.length) / shown) - 1]!,
    );
  });
  return {
    histogram: bins.map(({ from, to, count }): Bin => ({
      from: labelOf(from, reading),
      to: labelOf(to, reading),
      count,
    })),
    rareValues: rare.map((position) => labelOf(position, reading)),
  };
}
