import { sharedIntegers } from '../workers/shared';

/** A column's different values, numbered from 0. */
export interface Codes {
  /** For each row; -1 where it has no value. */
  codes: Int32Array;
  distinct: number;
}

/** Codes that rise with the values. `order` is the rows that have one, by ascending value. */
export interface Ranks extends Codes {
  order: Int32Array;
}

/** A radix sort on the numbers' bits, which is several times quicker than sorting by comparison. */
function ascending(values: Float64Array): Int32Array {
  const digits = new Uint16Array(values.buffer, values.byteOffset, values.length * 4);
  let from = new Int32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) from[count++] = row;
  from = from.subarray(0, count);
  let to = new Int32Array(count);
  const keys = new Uint16Array(values.length);
  const starts = new Int32Array(0x10001);
  for (let place = 0; place < 4; place++) {
    starts.fill(0);
    const sign = place === 3 ? 0x8000 : 0;
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      // With its bits turned over, a negative number sorts as an unsigned one.
      keys[row] = digits[row * 4 + place]! ^ (values[row]! < 0 ? 0xffff : sign);
      starts[keys[row]! + 1]!++;
    }
    if (starts.includes(count)) continue;
    for (let key = 1; key < starts.length; key++) starts[key]! += starts[key - 1]!;
    for (let index = 0; index < count; index++) to[starts[keys[from[index]!]!]!++] = from[index]!;
    [from, to] = [to, from];
  }
  return from;
}

/** NaN stands for no value. There must be no -0. */
export function rank(values: Float64Array): Ranks {
  const sorted = ascending(values);
  const order = sharedIntegers(sorted.length);
  order.set(sorted);
  const codes = sharedIntegers(values.length).fill(-1);
  let distinct = 0;
  let last = NaN;
  for (let index = 0; index < sorted.length; index++) {
    const row = sorted[index]!;
    if (values[row] !== last) distinct++;
    last = values[row]!;
    codes[row] = distinct - 1;
  }
  return { order, codes, distinct };
}

/** How often each code of either column occurs, among the rows that have both. */
function tallies({ codes: xs, distinct: width }: Codes, { codes: ys, distinct: height }: Codes) {
  const x = new Int32Array(width);
  const y = new Int32Array(height);
  for (let row = 0; row < xs.length; row++) {
    if ((xs[row]! | ys[row]!) < 0) continue;
    x[xs[row]!]!++;
    y[ys[row]!]!++;
  }
  return { x, y };
}

/** Each code's average rank less the mean rank, and the sum of their squares over all rows. */
function centredRanks(tally: Int32Array, count: number) {
  const ranks = new Float64Array(tally.length);
  let below = 0;
  let squares = 0;
  for (let code = 0; code < tally.length; code++) {
    ranks[code] = below + (tally[code]! - count) / 2;
    squares += tally[code]! * ranks[code]! * ranks[code]!;
    below += tally[code]!;
  }
  return { ranks, squares };
}

/** `count` is the rows that have both values, among which they are ranked afresh. */
export function spearman(x: Ranks, y: Ranks, count: number): number {
  const tally = tallies(x, y);
  const [a, b] = [centredRanks(tally.x, count), centredRanks(tally.y, count)];
  let products = 0;
  for (let row = 0; row < x.codes.length; row++) {
    if ((x.codes[row]! | y.codes[row]!) >= 0) products += a.ranks[x.codes[row]!]! * b.ranks[y.codes[row]!]!;
  }
  return products / Math.sqrt(a.squares * b.squares);
}

const pairsAmong = (count: number) => (count * (count - 1)) / 2;

/** Tau-b. Going up through x, a Fenwick tree counts the earlier rows that have a lower y. */
export function kendall(x: Ranks, y: Ranks, count: number): number {
  if (y.distinct > x.distinct) return kendall(y, x, count);
  const { order, codes: xs } = x;
  const { codes: ys, distinct } = y;
  const tree = new Int32Array(distinct + 1);
  const equal = new Int32Array(distinct);
  const tied = new Int32Array(count);
  let earlier = 0;
  let surplus = 0;
  let tiedInX = 0;
  for (let index = 0; index < order.length;) {
    const run = xs[order[index]!];
    let size = 0;
    for (; index < order.length && xs[order[index]!] === run; index++) {
      const code = ys[order[index]!]!;
      if (code < 0) continue;
      let lower = 0;
      for (let node = code; node > 0; node &= node - 1) lower += tree[node]!;
      surplus += lower - (earlier - lower - equal[code]!);
      tied[size++] = code;
    }
    for (let place = 0; place < size; place++) {
      equal[tied[place]!]!++;
      for (let node = tied[place]! + 1; node <= distinct; node += node & -node) tree[node]!++;
    }
    earlier += size;
    tiedInX += pairsAmong(size);
  }
  const tiedInY = equal.reduce((sum, size) => sum + pairsAmong(size), 0);
  return surplus / Math.sqrt((pairsAmong(count) - tiedInX) * (pairsAmong(count) - tiedInY));
}
