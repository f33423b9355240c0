import { isMeasure } from '../inference/roles';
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

/** `chance` is how often any two rows agree; `rows` are those that share a key, in groups of this mean `size`. */
type Link = Omit<Dependency, 'reports'> & { chance: number; rows: number; size: number };

const mostCompared = 60;
/** An amount names nothing, so what mostly follows it, as a payment does its bill, is free to differ. */
const leastStrength = (key: Observed) => (key.type === 'number' && isMeasure(key) ? 0.97 : 0.8);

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
  const compared = observed
    .filter(({ countDistinct, countUnique }) => countDistinct > 1 && countUnique < countDistinct)
    .slice(0, mostCompared);
  const columns = await paced(compared, signal, (column) => ({
    column,
    ...encode(column, (text) => isSuspect(column, text)),
  }));
  const tallies = new Int32Array(observed[0]?.texts.length ?? 0);
  const chances = await paced(columns, signal, (each) => agreement([[...tallies.keys()]], each, tallies).share);
  const keyed = await paced(columns, signal, (key) => {
    const all = Array.from({ length: key.size }, (): number[] => []);
    key.codes.forEach((code, row) => all[code]?.push(row));
    const groups = all.filter((group) => group.length > 1);
    const links = columns.flatMap((target, place): Link[] => {
      const { share, rows, groups: telling } = agreement(groups, target, tallies);
      const chance = chances[place]!;
      if (target === key || telling < 5 || rows < 20 || chance > 0.9) return [];
      return [
        {
          key: key.column,
          column: target.column,
          strength: (share - chance) / (1 - chance),
          chance,
          rows,
          size: rows / telling,
        },
      ];
    });
    return { key: key.column, links };
  });

  // The one column that says most about several others names what the rows are about.
  const total = (links: Link[]) => links.reduce((sum, { strength }) => sum + strength, 0);
  const [facts = []] = keyed
    .filter(({ key }) => key.countMissing === 0 && key.countDistinct >= 20)
    .map(({ links }) => links.filter(({ strength, chance, size }) => strength > 0.3 && chance < 0.05 && size >= 8))
    .filter((links) => links.length >= 3)
    .sort((a, b) => total(b) - total(a));
  const supportOf = ({ strength, rows, size }: Link) => strength ** 4 * rows * (1 - 1 / size);
  const strong = keyed
    .flatMap(({ links }) => links.filter(({ key, strength }) => strength >= leastStrength(key)))
    .sort((a, b) => supportOf(b) - supportOf(a));
  return columns.flatMap(({ column }) => {
    const [fact, best] = [facts, strong].map((links) => links.find((link) => link.column === column));
    const link = fact && !(best && best.strength > fact.strength + 0.05 && best.rows > 0.95 * fact.rows) ? fact : best;
    return link ? [{ key: link.key, column, strength: link.strength, reports: link === fact }] : [];
  });
}
