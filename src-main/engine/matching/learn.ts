import { sum } from '@shared/sum';
import { eachPair, type Blocking } from './blocking';
import { measureChance, compareWithChance, type Chance } from './chance';
import { oddsOf, type PairClass, type Model } from './model';
import type { Records } from './records';
import { different, levelCount, missing, oneEdit, same, similar } from './similarity';

/** How duplicates are expected to agree, by level. It starts each fit, and counts for `pairsAssumed` pairs in it. */
const expected = [0.85, 0.06, 0.01, 0.04, 0.04];
const pairsAssumed = 3;
const pairsSampled = 300_000;
const mostRelatedClasses = 8;
const mostRounds = 25;

interface Sample {
  size: number;
  /** How many of the blocked pairs each one stands for. */
  stride: number;
  levels: Uint8Array;
  chances: Float32Array;
}

function sampleOf(records: Records, blocking: Blocking, chance: Chance): Sample {
  const { count, fields } = records;
  const stride = Math.ceil((count * blocking.keys.length * blocking.neighbours) / pairsSampled);
  const pairs: [number, number][] = [];
  for (const key of blocking.keys.keys())
    for (let place = key % stride; place < count; place += stride)
      eachPair(blocking, key, place, place + 1, (a, b) => pairs.push([a, b]));
  const levels = new Uint8Array(pairs.length * fields.length);
  const chances = new Float32Array(levels.length);
  pairs.forEach(([a, b], pair) => {
    const start = pair * fields.length;
    compareWithChance(records, chance, a, b, levels.subarray(start), chances.subarray(start));
  });
  return { size: pairs.length, stride, levels, chances };
}

const initialClass = ({ count, fields }: Records, pairs: number): PairClass => ({
  odds: (2 * pairs) / count ** 2,
  shares: Float64Array.from(fields.flatMap(() => expected)),
  uninformative: fields.map(() => false),
});

/** Expectation maximisation of one kind. `against` is each sampled pair's odds of being of any other. */
function fit(records: Records, { size, stride, levels, chances }: Sample, against: Float64Array): PairClass {
  const width = records.fields.length;
  const kind = initialClass(records, records.count / 10);
  for (let round = 0, before = -1; round < mostRounds; round++) {
    const counts = records.fields.map(() => expected.map((share) => share * pairsAssumed));
    let found = 0;
    for (let pair = 0; pair < size; pair++) {
      const odds = oddsOf(kind, levels, chances, pair * width);
      const probability = odds / (odds + against[pair]!);
      if (probability < 1e-4) continue;
      found += probability;
      for (let field = 0; field < width; field++) {
        const level = levels[pair * width + field]!;
        if (level !== missing) counts[field]![level]! += probability;
      }
    }
    kind.odds = (2 * Math.max(found, 0.5) * stride) / records.count ** 2;
    kind.shares.set(counts.flatMap((ofField) => ofField.map((count) => count / sum(ofField))));
    if (Math.abs(found - before) < 0.001 * found + 0.001) break;
    before = found;
  }
  return kind;
}

/**
 * Typos fall at random, so duplicates mostly agree in every field. Pairs that keep differing in the same fields are only
 * related. A few such fields, such as the date of entry, are allowed if the other fields show typos.
 */
function judge({ fields }: Records, chance: Chance, { shares }: PairClass) {
  const share = (field: number, level: number) => shares[field * levelCount + level]!;
  const informative = [...fields.keys()].filter((field) => fields[field]!.chance < 0.9);
  const excess = fields.map(({ numeric, chance: common }, field) =>
    numeric
      ? (share(field, same) - common) / (1 - common)
      : 1 - share(field, different) / chance.shares[field]![different]!,
  );
  // Chance alone makes many values similar, so a field must also be the same often enough.
  const uninformative = fields.map(
    ({ chance: common }, field) =>
      informative.includes(field) && Math.min(excess[field]!, (2 * (share(field, same) - common)) / (1 - common)) < 0.3,
  );
  const active = informative.filter((field) => !uninformative[field]);
  const withTypos = active.filter(
    (field) =>
      !fields[field]!.numeric &&
      share(field, oneEdit) > share(field, similar) / 10 &&
      share(field, oneEdit) + share(field, similar) >
        0.03 + 2 * (chance.shares[field]![oneEdit]! + chance.shares[field]![similar]!),
  );
  const mostUninformative = withTypos.length >= 2 ? informative.length * 0.3 : 0;
  const typical = sum(active, (field) => excess[field]!) / active.length;
  // With no typos elsewhere, a name that seldom agrees marks different things, such as one maker's products.
  if (mostUninformative === 0)
    for (const field of active)
      uninformative[field] =
        !fields[field]!.numeric &&
        share(field, similar) + share(field, different) > 0.6 &&
        fields[field]!.chance < 0.05;
  return {
    uninformative,
    areDuplicates: uninformative.filter(Boolean).length <= mostUninformative && !(typical < 0.55),
  };
}

/** Fits the likeliest kind of pair. If those pairs are only related, it sets that kind aside and fits another. */
export function learn(records: Records, blocking: Blocking): Model {
  const chance = measureChance(records);
  const sample = sampleOf(records, blocking, chance);
  const against = new Float64Array(sample.size).fill(1);
  const related: PairClass[] = [];
  while (related.length < mostRelatedClasses) {
    const kind = fit(records, sample, against);
    const { uninformative, areDuplicates } = judge(records, chance, kind);
    if (areDuplicates) return { chance, duplicates: kind, related };
    kind.uninformative = uninformative;
    related.push(kind);
    for (let pair = 0; pair < sample.size; pair++)
      against[pair]! += oddsOf(kind, sample.levels, sample.chances, pair * records.fields.length);
  }
  return { chance, duplicates: initialClass(records, 0.5), related };
}
