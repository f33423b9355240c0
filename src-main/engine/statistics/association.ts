import type { CorrelationMethod, Measure } from '@shared/relations/relations';
import { kendall, spearman, type Codes, type Ranks } from './ranks';

/** NaN in `values` stands for no value. A number has `ranks` if a method needs them. */
export type Series = { name: string; values: Float64Array } & (
  { treatment: 'number'; ranks?: Ranks } | ({ treatment: 'category' } & Codes) | { treatment: 'unsuited' }
);

export interface Association {
  count: number;
  measure: Measure | null;
  /** For each method. */
  values: (number | null)[];
  reason: string | null;
}

/** Of `values`, in the rows where `other` has one too. */
function extent(values: Float64Array, other: Float64Array) {
  let count = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    if (Number.isNaN(value) || Number.isNaN(other[row])) continue;
    count++;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { count, min, max };
}
type Extent = ReturnType<typeof extent>;

/**
 * `value * factor - origin - mean` is a value's deviation. The factor is a power of two, which rounds nothing and keeps
 * squares from overflowing. The origin comes off first, so that a large offset costs no digits.
 */
function centring(values: Float64Array, other: Float64Array, { count, min, max }: Extent) {
  const factor = 2 ** Math.min(1000, -Math.ceil(Math.log2(Math.max(-min, max))));
  const origin = min * factor;
  let sum = 0;
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row]) && !Number.isNaN(other[row])) sum += values[row]! * factor - origin;
  }
  return { values, factor, origin, mean: sum / count };
}
type Centred = ReturnType<typeof centring>;

function pearson(x: Centred, y: Centred): number {
  let xx = 0;
  let yy = 0;
  let xy = 0;
  for (let row = 0; row < x.values.length; row++) {
    const a = x.values[row]! * x.factor - x.origin - x.mean;
    const b = y.values[row]! * y.factor - y.origin - y.mean;
    if (Number.isNaN(a + b)) continue;
    xx += a * a;
    yy += b * b;
    xy += a * b;
  }
  return xy / Math.sqrt(xx * yy);
}

function correlationRatio({ codes, distinct }: Codes, { values, factor, origin, mean }: Centred): number {
  const sums = new Float64Array(distinct);
  const sizes = new Int32Array(distinct);
  let squares = 0;
  for (let row = 0; row < codes.length; row++) {
    const deviation = values[row]! * factor - origin - mean;
    if (codes[row]! < 0 || Number.isNaN(deviation)) continue;
    sums[codes[row]!]! += deviation;
    sizes[codes[row]!]!++;
    squares += deviation * deviation;
  }
  return Math.sqrt(sums.reduce((between, sum, code) => between + (sum * sum) / (sizes[code] || 1), 0) / squares);
}

function cramersV(x: Codes, y: Codes, count: number): number {
  const cells = new Int32Array(x.distinct * y.distinct);
  const [across, down] = [new Int32Array(x.distinct), new Int32Array(y.distinct)];
  for (let row = 0; row < x.codes.length; row++) {
    const a = x.codes[row]!;
    const b = y.codes[row]!;
    if ((a | b) < 0) continue;
    cells[a * y.distinct + b]!++;
    across[a]!++;
    down[b]!++;
  }
  const chiSquare = cells.reduce((sum, observed, index) => {
    const expected = (across[Math.floor(index / y.distinct)]! * down[index % y.distinct]!) / count;
    return expected > 0 ? sum + (observed - expected) ** 2 / expected : sum;
  }, 0);
  const occurring = Math.min(across.filter(Boolean).length, down.filter(Boolean).length);
  return Math.sqrt(chiSquare / count / (occurring - 1));
}

function measureOf(x: Series, y: Series): Measure | null {
  if (x.treatment === 'unsuited' || y.treatment === 'unsuited') return null;
  if (x.treatment !== y.treatment) return 'correlationRatio';
  return x.treatment === 'number' ? 'coefficient' : 'cramersV';
}

export const whyUnsuited = (name: string): string => `${name} holds identifiers or free text, not categories.`;

function whyUndefined(x: Series, y: Series, extents: Extent[]): string | null {
  const unsuited = [x, y].find(({ treatment }) => treatment === 'unsuited');
  if (unsuited) return whyUnsuited(unsuited.name);
  const constant = [x, y].find((_, side) => !(extents[side]!.min < extents[side]!.max));
  if (!constant) return null;
  for (const { name, values } of [x, y]) {
    const { count, min, max } = extent(values, values);
    if (count === 0) return `${name} is empty.`;
    if (min === max) return `${name} is constant.`;
  }
  if (extents[0]!.count < 2) return `Fewer than two rows have both ${x.name} and ${y.name}.`;
  return `${constant.name} is constant in the rows that have ${(constant === x ? y : x).name}.`;
}

/** How two columns go together, over the rows in which both have a value. */
export function associate(x: Series, y: Series, methods: CorrelationMethod[]): Association {
  const extents = [extent(x.values, y.values), extent(y.values, x.values)] as const;
  const { count } = extents[0];
  const reason = whyUndefined(x, y, [...extents]);
  const answer = (valueBy: (method: CorrelationMethod) => number): Association => ({
    count,
    measure: measureOf(x, y),
    values: methods.map((method) => (reason ? null : Math.max(-1, Math.min(1, valueBy(method))))),
    reason,
  });
  const forAll = (value: number) => answer(() => value);
  const centredX = () => centring(x.values, y.values, extents[0]);
  const centredY = () => centring(y.values, x.values, extents[1]);

  if (reason || x === y) return forAll(1);
  if (x.treatment === 'number' && y.treatment === 'number') {
    return answer((method) =>
      method === 'pearson' ? pearson(centredX(), centredY()) : { spearman, kendall }[method](x.ranks!, y.ranks!, count),
    );
  }
  if (x.treatment !== 'category') return forAll(correlationRatio(y as Codes, centredX()));
  return forAll(y.treatment === 'category' ? cramersV(x, y, count) : correlationRatio(x, centredY()));
}
