import { sum } from '@shared/sum';
import type { Facts, SampledColumn } from '../facts/sample';
import { paced } from '../pace';

/** An approximate functional dependency: rows with one `key` nearly always agree in `column`, as a postcode's do in city. */
export interface Dependency {
  key: SampledColumn;
  column: SampledColumn;
  /** From 0, if two rows with one key agree no more than any two, to 1 if they always do. */
  strength: number;
  /** The key names an entity, such as a flight, and each of its many rows is one source's report of it. */
  reports: boolean;
}

/** A candidate dependency. `chance` is how often any two rows agree; `rows` share a key, in groups of this mean `size`. */
type Candidate = Omit<Dependency, 'reports'> & { chance: number; rows: number; size: number };

const mostCompared = 60;
/** An amount identifies nothing: a payment usually equals its bill, yet may differ. So it must determine almost exactly. */
const leastStrength = ({ type, role }: SampledColumn) => (type === 'number' && role === 'amount' ? 0.97 : 0.8);

export type IsSuspect = (column: SampledColumn, text: string) => boolean;
/** It has several values, and some repeat. */
export const isGroupable = ({ countDistinct, countUnique }: SampledColumn): boolean =>
  countDistinct > 1 && countUnique < countDistinct;

/** Each sampled cell as a small number, or -1 where it is missing or already suspect. */
function encode(column: SampledColumn, isSuspect: IsSuspect) {
  const known = new Map<string, number>();
  const codes = Int32Array.from(column.texts, (text) =>
    text === null || isSuspect(column, text) ? -1 : known.getOrInsert(text, known.size),
  );
  return { column, codes, size: known.size };
}

/** The mean chance that a row agrees with another of its group, how many rows have another, and in how many groups. */
function agreement(groups: number[][], { codes }: { codes: Int32Array }, tallies: Int32Array) {
  let [agreeing, rows, countGroups] = [0, 0, 0];
  for (const group of groups) {
    let [size, pairs] = [0, 0];
    for (const row of group) {
      if (codes[row]! < 0) continue;
      size++;
      pairs += 2 * tallies[codes[row]!]!++;
    }
    for (const row of group) if (codes[row]! >= 0) tallies[codes[row]!] = 0;
    if (size < 2) continue;
    agreeing += pairs / (size - 1);
    rows += size;
    countGroups++;
  }
  return { share: agreeing / rows, rows, countGroups };
}

/** For each column, the other that best determines it in the sampled rows, if one does. */
export async function findDependencies(facts: Facts, isSuspect: IsSuspect): Promise<Dependency[]> {
  const { signal } = facts.session;
  const compared = facts.columns.filter(isGroupable).slice(0, mostCompared);
  const columns = await paced(compared, signal, (column) => encode(column, isSuspect));
  const tallies = new Int32Array(compared[0]?.texts.length ?? 0);
  const chances = await paced(columns, signal, (each) => agreement([[...tallies.keys()]], each, tallies).share);
  const keyed = await paced(columns, signal, (key) => {
    const all = Array.from({ length: key.size }, (): number[] => []);
    key.codes.forEach((code, row) => all[code]?.push(row));
    const groups = all.filter((group) => group.length > 1);
    const candidates = columns.flatMap((target, place): Candidate[] => {
      const { share, rows, countGroups } = agreement(groups, target, tallies);
      const chance = chances[place]!;
      if (target === key || countGroups < 5 || rows < 20 || chance > 0.9) return [];
      const strength = (share - chance) / (1 - chance);
      return [{ key: key.column, column: target.column, strength, chance, rows, size: rows / countGroups }];
    });
    return { key: key.column, candidates };
  });

  // The column that partly determines three or more others is taken to name the entity that the rows report on.
  const total = (candidates: Candidate[]) => sum(candidates, ({ strength }) => strength);
  const [entity = []] = keyed
    .filter(({ key }) => key.countMissing === 0 && key.countDistinct >= 20)
    .map(({ candidates }) =>
      candidates.filter(({ strength, chance, size }) => strength > 0.3 && chance < 0.05 && size >= 8),
    )
    .filter((candidates) => candidates.length >= 3)
    .sort((a, b) => total(b) - total(a));
  const supportOf = ({ strength, rows, size }: Candidate) => strength ** 4 * rows * (1 - 1 / size);
  const strong = keyed
    .flatMap(({ candidates }) => candidates.filter(({ key, strength }) => strength >= leastStrength(key)))
    .sort((a, b) => supportOf(b) - supportOf(a));
  return columns.flatMap(({ column }) => {
    const [reported, best] = [entity, strong].map((candidates) => candidates.find((each) => each.column === column));
    const chosen =
      reported && !(best && best.strength > reported.strength + 0.05 && best.rows > 0.95 * reported.rows)
        ? reported
        : best;
    return chosen ? [{ key: chosen.key, column, strength: chosen.strength, reports: chosen === reported }] : [];
  });
}
