import { sum } from '@shared/sum';
import { scorer, type Model } from './model';
import type { Records } from './records';

/** Groups in the order of their first rows, as flat lists, which are quick to store. Rows are counted from 0. */
export interface Groups {
  /** Group `g` has the members from `starts[g]` up to `starts[g + 1]`. */
  starts: number[];
  rows: number[];
  /** Of each member's strongest link. */
  probabilities: number[];
  /** Of each group's weakest link. */
  weakest: number[];
}

const membersTried = 6;
const probabilityOf = (bits: number) => Math.round(1e4 / (1 + 2 ** -bits)) / 1e4;

/**
 * Joins rows along their links, from the strongest. Two groups join only if their members, pair by pair, look on
 * average more like duplicates than not, so that one row that resembles both cannot chain them together.
 */
export function groupLinks(records: Records, model: Model, parts: Float64Array[]): Groups {
  const links = new Float64Array(sum(parts, (part) => part.length));
  parts.reduce((start, part) => (links.set(part, start), start + part.length), 0);
  const order = new Int32Array(links.length / 3).map((_, link) => link * 3);
  order.sort((a, b) => links[b + 2]! - links[a + 2]! || a - b);

  const score = scorer(records, model);
  const unseen = Math.log2(model.duplicates.odds);
  const holdTogether = (left: number[], right: number[], bits: number) => {
    if (left.length + right.length === 2 || bits === Infinity) return true;
    let evidence = 0;
    for (const a of left.slice(0, membersTried))
      for (const b of right.slice(0, membersTried)) evidence += Math.min(score(a, b), -unseen) - unseen;
    return evidence > 0;
  };

  const groupOf = new Array<{ rows: number[]; bits: number } | undefined>(records.count).fill(undefined);
  const strongest = new Float64Array(records.count);
  for (const link of order) {
    const [a, b, bits] = [links[link]!, links[link + 1]!, links[link + 2]!];
    let [large, small] = [groupOf[a] ?? { rows: [a], bits }, groupOf[b] ?? { rows: [b], bits }];
    if (large === small || !holdTogether(large.rows, small.rows, bits)) continue;
    if (large.rows.length < small.rows.length) [large, small] = [small, large];
    for (const row of small.rows) {
      large.rows.push(row);
      groupOf[row] = large;
    }
    groupOf[a] = groupOf[b] = large;
    large.bits = bits;
    strongest[a] ||= bits;
    strongest[b] ||= bits;
  }

  const groups: Groups = { starts: [0], rows: [], probabilities: [], weakest: [] };
  for (const group of new Set(groupOf)) {
    if (!group) continue;
    for (const row of group.rows.sort((a, b) => a - b)) {
      groups.rows.push(row);
      groups.probabilities.push(probabilityOf(strongest[row]!));
    }
    groups.starts.push(groups.rows.length);
    groups.weakest.push(probabilityOf(group.bits));
  }
  return groups;
}
