import type { ProblemKind, Suspect } from '@shared/problems/problems';
import type { Observed } from '../inference/subject';

/** One of a column's different texts. */
export interface Entry {
  text: string;
  count: number;
  /** As the profile reads it. */
  state: 'valid' | 'missing' | 'mismatched';
}

/** What a detector learns from: the column's commonest texts, and a fair part of the rest if there are very many. */
export interface Vocabulary {
  column: Observed;
  entries: Entry[];
  /** The entries that are not missing, and the cells that they fill. */
  filled: Entry[];
  cells: number;
  signal?: AbortSignal;
}

export type Suspicion = Pick<Suspect, 'reason' | 'suggestion'> & {
  kind: ProblemKind;
  confidence: number;
  /** The text that it is taken to be a mistake for, whether or not that is sure enough to suggest. */
  meant?: string;
};
export type Judge = (entry: Entry) => Suspicion | false | undefined;
/** Learns what is usual in a column, and gives a judge of single texts; nothing if it has nothing to say of this column. */
export type Detector = (vocabulary: Vocabulary) => Judge | undefined | Promise<Judge | undefined>;

export const cellsOf = (entries: Entry[]): number => entries.reduce((sum, { count }) => sum + count, 0);

/** The cells under each key, commonest first. Entries whose key is undefined are left out. */
export function tally(
  entries: Entry[],
  keyOf: (text: string) => string | undefined,
): Map<string, { count: number; example: string }> {
  const found = new Map<string, { count: number; example: string }>();
  for (const { text, count } of entries) {
    const key = keyOf(text);
    if (key === undefined) continue;
    const known = found.get(key);
    if (known) known.count += count;
    else found.set(key, { count, example: text });
  }
  return new Map([...found].sort(([, a], [, b]) => b.count - a.count));
}
