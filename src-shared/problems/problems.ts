import type { CheckSpec } from '../checks/check';
import type { RowFilter } from '../rows/rows';

export const problemKinds = {
  garbled: 'Garbled text',
  placeholder: 'Placeholder',
  spaces: 'Stray spaces',
  case: 'Odd case',
  unit: 'Number with text',
  spelling: 'Likely typo',
  format: 'Odd format',
  outlier: 'Outlier',
  repeat: 'Repeated key',
  disagreement: 'Disagrees with its group',
  blank: 'Unexpected blank',
} as const;
export type ProblemKind = keyof typeof problemKinds;

/** Suggestions of these kinds often replace a right value, so the user picks each one. */
export const isGuess = ({ kind }: Pick<Finding, 'kind'>): boolean =>
  kind === 'spelling' || kind === 'disagreement' || kind === 'blank';

/** The cells of a column that have one text and, in a finding with a `keyIndex`, one key. */
export interface Suspect {
  text: string;
  key?: string;
  count: number;
  /** The evidence, which can be checked at a glance. */
  reason: string;
  /** The right value, where the evidence gives one. `""` makes the cell blank. */
  suggestion: string | null;
}

/** Cells of one column that look wrong in one way. No cell is in two findings. */
export interface Finding {
  /** The same in every version: its kind and the names of its columns. */
  id: string;
  kind: ProblemKind;
  columnIndex: number;
  column: string;
  /** The column whose groups the cells disagree with, or are blank in. */
  keyIndex: number | null;
  /** A sentence with no value from the data. */
  title: string;
  /** From 0 to 1: a rough weight of the evidence, for ranking. */
  confidence: number;
  countCells: number;
  /** Those of them that have a suggestion. */
  countFixable: number;
  /** The commonest first. A list of findings has only the first few of each, out of `countSuspects`. */
  suspects: Suspect[];
  countSuspects: number;
  /** There were too many different suspects to keep, so the rarest are left out of it and of its counts. */
  partial: boolean;
  /** A check that would catch the like in the next delivery. */
  check: CheckSpec | null;
  dismissed: boolean;
}

export interface Problems {
  versionId: string;
  /** By confidence and reach. */
  findings: Finding[];
}

export interface ProblemCell {
  /** Counted from 1. */
  row: number;
  columnIndex: number;
  kind: ProblemKind;
  reason: string;
  suggestion: string | null;
}

export const fixablePlaces = ({ suspects }: Finding): number[] =>
  suspects.flatMap(({ suggestion }, place) => (suggestion === null ? [] : place));

/** The rows of some of a finding's suspects. */
export const rowsOf = ({ columnIndex, keyIndex }: Finding, suspects: Suspect[]): RowFilter => ({
  kind: 'cells',
  columns: keyIndex === null ? [columnIndex] : [columnIndex, keyIndex],
  texts: suspects.map(({ text, key }) => (key === undefined ? [text] : [text, key])),
});
