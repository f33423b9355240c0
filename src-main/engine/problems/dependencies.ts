import type { Observed } from '../inference/subject';
import { paced } from '../pace';

/** One column's value mostly fixes another's. */
export interface Dependency {
  key: Observed;
  column: Observed;
  /** From 0, if two rows with one key agree no more than any two, to 1 if they always do. */
  strength: number;
  /** The key names a thing, such as a flight, of which its many rows are separate reports. */
  reports: boolean;
}

const mostCompared = 60;

/** Each sampled cell as a small number, or -1 where it is missing or already suspect. */
function encode({ texts }: Observed, isSuspect: (text: string) => boolean): { codes: Int32Array; size: number } {
  const known = new Map<string, number>();
  const codes = Int32Array.from(texts, (text) => {
    if (text === null || isSuspect(text)) return -1;
    if (!known.has(text)) known.set(text, known.size);
    return known.get(text)!;
  });
  return { codes, size: known.size };
}

/** The mean chance that a row agrees with another of its group, how many rows have another, and in how many groups. */
function agreement(groups: number[][], { codes }: { codes: Int32Array }, tallies: Int32Array) {
  let [agreeing, rows, telling] = [0, 0, 0];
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
    telling++;
  }
  return { share: agreeing / rows, rows, groups: telling };
}

/** For each column, the other that best fixes it in the sampled rows, if one does. */
export async function findDependencies(
  observed: Observed[],
  isSuspect: (column: Observed, text: string) => boolean,
  signal?: AbortSignal,
): Promise<Dependency[]> {
  const columns = observed
    .filter(({ countDistinct, countUnique }) => countDistinct > 1 && countUnique < countDistinct)
    .slice(0, mostCompared)
    .map((column) => ({ column, ...encode(column, (text) => isSuspect(column, text)) }));
  const tallies = new Int32Array(observed[0]?.texts.length ?? 0);
  const chances = columns.map((each) => agreement([[...tallies.keys()]], each, tallies).share);
  const best = new Map<Observed, Dependency & { support: number }>();
  await paced(columns, signal, (key) => {
    const all = Array.from({ length: key.size }, (): number[] => []);
    key.codes.forEach((code, row) => all[code]?.push(row));
    const groups = all.filter((group) => group.length > 1);
    const found = columns.flatMap((target, place) => {
      const { share, rows, groups: telling } = agreement(groups, target, tallies);
      const chance = chances[place]!;
      if (target === key || telling < 5 || rows < 20 || chance > 0.9) return [];
      return [{ column: target.column, strength: (share - chance) / (1 - chance), chance, rows, size: rows / telling }];
    });
    const facts = found.filter(({ strength, chance, size }) => strength > 0.3 && chance < 0.05 && size >= 8);
    for (const each of found) {
      const { column, strength, rows, size } = each;
      const reports = facts.length >= 3 && facts.includes(each) && key.column.type === 'string' && key.size >= 20;
      const support = strength ** 4 * rows * (1 - 1 / size);
      if ((strength >= 0.8 || reports) && support > (best.get(column)?.support ?? 0))
        best.set(column, { key: key.column, column, strength, reports, support });
    }
  });
  return [...best.values()];
}
