import { sum } from '@shared/sum';
import { sharedIntegers } from '../workers/shared';

/** A column's different values, numbered from 0 in ascending order. */
export interface Codes {
  /** For each row; -1 where it has no value. */
  codes: Int32Array;
  distinct: number;
}

export interface Ranks extends Codes {
  /** The rows that have a value, by ascending value. */
  order: Int32Array;
  /** Where each code's rows end in `order`. */
  ends: Int32Array;
}

/** Numbers values as they first occur, in a hash table, since a Map is several times slower and holds only 2^24. */
function firstSeen(values: Float64Array) {
  const bits = Math.ceil(Math.log2(values.length + 1)) + 1;
  const slots = new Int32Array(2 ** bits);
  const found = new Float64Array(values.length);
  const probe = new Float64Array(1);
  const words = new Int32Array(probe.buffer);
  const seen = {
    found,
    count: 0,
    numberOf(value: number): number {
      probe[0] = value;
      let slot = Math.imul(words[1]! ^ Math.imul(words[0]!, 0x85ebca6b), 0x9e3779b1) >>> (32 - bits);
      while (slots[slot] !== 0 && found[slots[slot]! - 1] !== value) slot = (slot + 1) & (slots.length - 1);
      if (slots[slot] === 0) {
        found[seen.count] = value;
        slots[slot] = ++seen.count;
      }
      return slots[slot]! - 1;
    },
  };
  return seen;
}

function encode(values: Float64Array, seen: ReturnType<typeof firstSeen>): Int32Array {
  const codes = sharedIntegers(values.length);
  for (let row = 0; row < values.length; row++)
    codes[row] = Number.isNaN(values[row]) ? -1 : seen.numberOf(values[row]!);
  return codes;
}

function recode(codes: Int32Array, ascending: Int32Array): Int32Array {
  const sizes = sharedIntegers(ascending.length);
  for (let row = 0; row < codes.length; row++) if (codes[row]! >= 0) sizes[(codes[row] = ascending[codes[row]!]!)]!++;
  return sizes;
}

/** A counting sort, which turns `sizes` into the ends. */
function sortRows(codes: Int32Array, sizes: Int32Array) {
  let count = 0;
  for (let code = 0; code < sizes.length; code++) {
    const size = sizes[code]!;
    sizes[code] = count;
    count += size;
  }
  const order = sharedIntegers(count);
  for (let row = 0; row < codes.length; row++) if (codes[row]! >= 0) order[sizes[codes[row]!]!++] = row;
  return { order, ends: sizes };
}

/** NaN stands for no value. There must be no -0. Only the different values are sorted. */
export function rank(values: Float64Array): Ranks {
  const seen = firstSeen(values);
  const codes = encode(values, seen);
  const sorted = seen.found.slice(0, seen.count).sort();
  const ascending = new Int32Array(seen.count);
  for (let place = 0; place < sorted.length; place++) ascending[seen.numberOf(sorted[place]!)] = place;
  return { codes, distinct: seen.count, ...sortRows(codes, recode(codes, ascending)) };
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

function inOrder(codes: Int32Array, order: Int32Array): Int32Array {
  const picked = new Int32Array(order.length);
  for (let index = 0; index < order.length; index++) picked[index] = codes[order[index]!]!;
  return picked;
}

/** Tau-b. Going up through x, a Fenwick tree counts the earlier rows that have a lower y. */
export function kendall(x: Ranks, y: Ranks, count: number): number {
  if (y.distinct > x.distinct) return kendall(y, x, count);
  const { ends } = x;
  const { distinct } = y;
  const ys = inOrder(y.codes, x.order);
  const tree = new Int32Array(distinct + 1);
  const equal = new Int32Array(distinct);
  const tied = new Int32Array(count);
  let earlier = 0;
  let surplus = 0;
  let tiedInX = 0;
  for (let run = 0, index = 0; run < ends.length; run++) {
    let size = 0;
    for (const end = ends[run]!; index < end; index++) {
      const code = ys[index]!;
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
  const tiedInY = sum(equal, pairsAmong);
  return surplus / Math.sqrt((pairsAmong(count) - tiedInX) * (pairsAmong(count) - tiedInY));
}
