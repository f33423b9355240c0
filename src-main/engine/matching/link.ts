import { eachPair, type Blocking } from './blocking';
import { scorer, type Model } from './model';
import type { Records } from './records';

export interface Links {
  countCompared: number;
  /** Flat triples: two rows that are more likely duplicates than not, and the odds of that in bits. */
  links: Float64Array;
}

/** Scores one key's pairs from `start` up to `end`. With `equalIsEnough`, rows with the same cells always match. */
export function linkPairs(
  records: Records,
  blocking: Blocking,
  model: Model,
  { key, start, end, equalIsEnough }: { key: number; start: number; end: number; equalIsEnough: boolean },
): Links {
  const { codes } = records;
  const width = records.fields.length;
  const score = scorer(records, model);
  const links: number[] = [];
  let countCompared = 0;
  eachPair(blocking, key, start, end, (a, b) => {
    countCompared++;
    let filled = 0;
    let equal = 0;
    let unequal = 0;
    for (let field = 0; field < width; field++) {
      const x = codes[a * width + field]!;
      const y = codes[b * width + field]!;
      if (x >= 0 && y >= 0) filled++;
      if (x !== y) unequal++;
      else if (x >= 0) equal++;
    }
    // Most pairs have too little in common to be worth scoring.
    if (filled === 0 || equal < filled >> 2) return;
    const bits = equalIsEnough && unequal === 0 ? Infinity : score(a, b);
    if (bits > 0) links.push(a, b, bits);
  });
  return { countCompared, links: Float64Array.from(links) };
}
