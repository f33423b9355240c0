import type { ProblemKind, Suspect } from '@shared/problems/problems';
import type { Facts, SampledColumn } from '../facts/sample';
import type { ValueCount } from '../facts/value-counts';

/** What a detector learns from: the column's commonest texts, and a fair sample of the rest if there are very many. */
export interface ColumnValues {
  column: SampledColumn;
  /** The texts that are not missing, and how many cells they fill. */
  filled: ValueCount[];
  cells: number;
  signal?: AbortSignal;
}

export type Suspicion = Pick<Suspect, 'reason' | 'suggestion'> & {
  kind: ProblemKind;
  confidence: number;
  /** The text that it is taken to be a mistake for, whether or not that is sure enough to suggest. */
  meant?: string;
};
export type Detected = Suspect & Suspicion;
export type Judge = (entry: ValueCount) => Suspicion | false | undefined;
/** Learns what is usual in a column, and gives a test of single texts, if it applies to the column. */
export type Detector = (values: ColumnValues) => Judge | undefined | Promise<Judge | undefined>;
/** Finds its suspects by a query of its own. */
export type QueryDetector = (facts: Facts, column: SampledColumn) => Promise<Detected[]>;

/** How many cells and different texts have each key, commonest first. Entries whose key is undefined are left out. */
export function tally(entries: ValueCount[], keyOf: (text: string) => string | undefined) {
  const found = new Map<string, { count: number; texts: number; example: string }>();
  for (const { text, count } of entries) {
    const key = keyOf(text);
    if (key === undefined) continue;
    const total = found.getOrInsert(key, { count: 0, texts: 0, example: text });
    total.count += count;
    total.texts++;
  }
  return new Map([...found].sort(([, a], [, b]) => b.count - a.count));
}
