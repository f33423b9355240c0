import { byInformation, type Records } from './records';

/** Sorted neighbourhoods: the rows are sorted by each key, and each is paired with the next few. */
export interface Blocking {
  keys: number[][];
  neighbours: number;
  /** The rows as each key sorts them, one key after another. */
  orders: Int32Array;
  /** Each row's place in each of those orders, one row after another. */
  places: Int32Array;
}

const mostKeys = 10;
const fieldsPerKey = 4;
const pairsWanted = 4_000_000;

/** Each informative field leads a key, so that a typo in some still leaves others to bring two rows together. */
export function planBlocking(records: Records): Pick<Blocking, 'keys' | 'neighbours'> {
  const ranked = byInformation(records);
  const leaders = ranked.slice(0, mostKeys);
  const keyFrom = (start: number, stride: number) =>
    leaders.slice(0, fieldsPerKey).map((_, place) => leaders.at((start + place * stride) % leaders.length)!);
  const keys = [1, ...(leaders.length > 2 ? [-1] : [])]
    .flatMap((stride) => leaders.map((_, start) => keyFrom(start, stride)))
    .slice(0, mostKeys);
  // One key has every field, so that equal rows always meet.
  keys[0] = ranked;
  return { keys, neighbours: Math.max(3, Math.min(20, Math.floor(pairsWanted / (keys.length * records.count)))) };
}

/** A counting sort for each field, from the last. Missing cells come first, and ties keep the table's order. */
export function sortedBy({ count, fields, codes }: Records, key: number[]): Int32Array {
  let order = new Int32Array(count).map((_, row) => row);
  let sorted = new Int32Array(count);
  const column = new Int32Array(count);
  for (const field of key.toReversed()) {
    const { counts, filled } = fields[field]!;
    const next = new Int32Array(counts.length + 1);
    for (let value = 0, start = count - filled; value < counts.length; start += counts[value++]!)
      next[value + 1] = start;
    for (let row = 0; row < count; row++) column[row] = codes[row * fields.length + field]! + 1;
    for (let place = 0; place < count; place++) sorted[next[column[order[place]!]!]!++] = order[place]!;
    [order, sorted] = [sorted, order];
  }
  return order;
}

export function sortByKey(records: Records, { keys, orders, places }: Blocking, key: number): void {
  const order = sortedBy(records, keys[key]!);
  orders.set(order, key * records.count);
  order.forEach((row, place) => (places[row * keys.length + key] = place));
}

/** Visits the pairs of one key that begin at places from `start` up to `end`, less those that an earlier key made. */
export function eachPair(
  { keys, neighbours, orders, places }: Blocking,
  key: number,
  start: number,
  end: number,
  visit: (a: number, b: number) => void,
): void {
  const width = keys.length;
  const count = orders.length / width;
  for (let place = start; place < end; place++) {
    const a = orders[key * count + place]!;
    for (let next = place + 1; next <= place + neighbours && next < count; next++) {
      const b = orders[key * count + next]!;
      let earlier = 0;
      while (earlier < key && Math.abs(places[a * width + earlier]! - places[b * width + earlier]!) > neighbours)
        earlier++;
      if (earlier === key) visit(a, b);
    }
  }
}
