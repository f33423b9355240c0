import { sum } from '@shared/sum';
import { seededRandom } from '../statistics/random';
import { sortedBy } from './blocking';
import { compare, partnersOf, type Partners } from './compare';
import { byInformation, type Records } from './records';
import { different, levelCount, missing, same } from './similarity';

/** Where rows are the same in the field `on`, another field agrees at each level at least this often. */
interface Dependence {
  on: number;
  shares: number[];
}

/** How alike rows are that are not duplicates: Fellegi and Sunter's u. */
export interface Chance {
  partners: Partners;
  /** By field and level. */
  shares: number[][];
  dependences: Dependence[][];
}

const randomPairs = 100_000;
const pairsPerField = 4000;
const leastPairs = 20;

/** Counts the levels of each field over some pairs. */
function tally(records: Records, partners: Partners, pairs: Iterable<[number, number]>): number[][] {
  const counts = records.fields.map(() => new Array<number>(levelCount).fill(0));
  const levels = new Uint8Array(counts.length);
  for (const [a, b] of pairs) {
    compare(records, partners, a, b, levels);
    levels.forEach((level, field) => level === missing || counts[field]![level]!++);
  }
  return counts;
}

/** Pairs of different rows of a list: all of them if they are few, and otherwise `most` drawn at random. */
function* pairsAmong(rows: ArrayLike<number>, most: number, random: () => number): Iterable<[number, number]> {
  const { length } = rows;
  if ((length * (length - 1)) / 2 <= most) {
    for (let a = 0; a < length; a++) for (let b = 0; b < a; b++) yield [rows[a]!, rows[b]!];
    return;
  }
  for (let drawn = 0; drawn < most; drawn++) {
    const a = Math.floor(random() * length);
    yield [rows[a]!, rows[(a + 1 + Math.floor(random() * (length - 1))) % length]!];
  }
}

/** An even sample of the pairs that are the same in a field. */
function* pairsSharing(records: Records, field: number, random: () => number): Iterable<[number, number]> {
  const { counts, filled } = records.fields[field]!;
  const order = sortedBy(records, [field]);
  const pairsOf = (count: number) => (count * (count - 1)) / 2;
  const rate = pairsPerField / counts.reduce((total, count) => total + pairsOf(count), 1);
  let start = records.count - filled;
  for (const count of counts) {
    const wanted = Math.floor(pairsOf(count) * rate + random());
    if (wanted > 0) yield* pairsAmong(order.subarray(start, start + count), wanted, random);
    start += count;
  }
}

/**
 * Finds fields that agree together in rows that are not duplicates, as city and postcode do, so that they do not count
 * twice. Duplicates agree in every field, so their estimated share is subtracted, and if it is most pairs nothing is found.
 */
function dependencesOf(records: Records, partners: Partners, shares: number[][], random: () => number) {
  const ranked = byInformation(records);
  const dependences = ranked.map((): Dependence[] => []);
  for (const on of ranked) {
    const others = tally(records, partners, pairsSharing(records, on, random))
      .map((counts, field) => ({ field, total: sum(counts), seen: counts.map((count) => count / sum(counts)) }))
      .filter(({ field, total }) => field !== on && total >= leastPairs && shares[field]![different]! > 0.1);
    const excess = others.map(({ field, seen }) => 1 - seen[different]! / shares[field]![different]!);
    const lowest = excess.toSorted((a, b) => a - b)[Math.floor(excess.length / 4)] ?? 1;
    const duplicated = 2 * Math.max(0, lowest);
    if (duplicated > 0.6) continue;
    others.forEach(({ field, seen }, index) => {
      if (excess[index]! - duplicated < 0.15) return;
      const explained = (level: number) => duplicated * (level === same ? 1 : 0.1);
      const beyond = seen.map((share, level) => Math.max(0, share - explained(level)) / (1 - duplicated));
      // Of two fields that go together, the more informative keeps its weight.
      if (ranked.indexOf(field) < ranked.indexOf(on)) beyond[same] = 0;
      beyond[different] = 0;
      if (sum(beyond) > 0.1) dependences[field]!.push({ on, shares: beyond.map((share) => Math.min(1, share)) });
    });
  }
  return dependences;
}

export function measureChance(records: Records): Chance {
  const random = seededRandom(1);
  const partners = partnersOf(records);
  const rows = new Int32Array(records.count).map((_, row) => row);
  const shares = tally(records, partners, pairsAmong(rows, randomPairs, random)).map((counts, field) =>
    counts.map((count, level) => (level === same ? records.fields[field]!.chance : (count + 0.5) / (sum(counts) + 1))),
  );
  return { partners, shares, dependences: dependencesOf(records, partners, shares, random) };
}

/** Compares two rows, and writes to `chances` how likely each field's level is between rows that are not duplicates. */
export function compareWithChance(
  records: Records,
  { partners, shares, dependences }: Chance,
  a: number,
  b: number,
  levels: Uint8Array,
  chances: Float32Array,
): void {
  const { fields, codes } = records;
  const width = fields.length;
  compare(records, partners, a, b, levels);
  for (let field = 0; field < width; field++) {
    const level = levels[field]!;
    let chance = level === missing ? 1 : shares[field]![level]!;
    if (level < different) {
      // Term frequency: sharing Smith is weaker evidence than sharing Okonkwo, and Smyth is no stronger than Smith.
      const { counts, filled } = fields[field]!;
      const count = Math.max(counts[codes[a * width + field]!]!, counts[codes[b * width + field]!]!);
      const frequency = level === same ? (count - 1) / (filled - 1) : count / filled;
      chance = level === same ? frequency : Math.max(chance, frequency);
      for (const dependence of dependences[field]!)
        if (levels[dependence.on] === same) chance = Math.max(chance, dependence.shares[level]!);
    }
    chances[field] = chance;
  }
}
