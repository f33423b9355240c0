import { compareWithChance, type Chance } from './chance';
import type { Records } from './records';
import { different, levelCount, missing, same } from './similarity';

/** A kind of pair that is more alike than chance. */
export interface PairClass {
  /** The odds that a pair drawn at random is of this kind. */
  odds: number;
  /** Field after field, how often such pairs agree at each level: Fellegi and Sunter's m. */
  shares: Float64Array;
  /** The fields in which such pairs agree little more than any others do. */
  uninformative: boolean[];
}

export interface Model {
  chance: Chance;
  duplicates: PairClass;
  /** Pairs with much in common that are not duplicates, such as two orders from one customer. */
  related: PairClass[];
}

/** How much likelier it is that a pair is of a kind than unrelated. Its fields begin at `start` in both arrays. */
export function oddsOf(
  { odds, shares, uninformative }: PairClass,
  levels: Uint8Array,
  chances: Float32Array,
  start = 0,
): number {
  for (let field = 0; field < uninformative.length; field++) {
    const level = levels[start + field]!;
    if (level === missing) continue;
    const ratio = shares[field * levelCount + level]! / chances[start + field]!;
    odds *= uninformative[field] && level !== different ? Math.max(1, ratio) : ratio;
  }
  return Math.min(odds, 1e300);
}

/** Gives a function for the odds, in bits, that two rows are duplicates. */
export function scorer(records: Records, { chance, duplicates, related }: Model): (a: number, b: number) => number {
  const { codes } = records;
  const width = records.fields.length;
  const levels = new Uint8Array(width);
  const chances = new Float32Array(width);
  return (a, b) => {
    compareWithChance(records, chance, a, b, levels, chances);
    let against = 1;
    // An exact copy is a duplicate, and never just a related row.
    const isCopy = levels.every(
      (level, field) => level === same || (level === missing && codes[a * width + field] === codes[b * width + field]),
    );
    if (!isCopy) for (const kind of related) against += oddsOf(kind, levels, chances);
    return Math.log2(oddsOf(duplicates, levels, chances) / against);
  };
}
