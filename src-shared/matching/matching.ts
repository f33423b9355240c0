import type { PageRow } from '../rows/rows';

/** Fuzzy duplicates: rows that describe the same thing, though their text differs. See docs/duplicates.md. */

export const matchingLimits = { columns: 40, cells: 100_000_000, rowsShownPerGroup: 50 } as const;

/** How alike two cells are, from most to least. Case, accents, spaces and punctuation are ignored. */
export const agreements = ['same', 'oneEdit', 'swapped', 'similar', 'different'] as const;
export type Agreement = (typeof agreements)[number];

export const agreementLabels: Record<Agreement, string> = {
  same: 'Same',
  oneEdit: 'One character apart',
  swapped: 'In another column',
  similar: 'Similar',
  different: 'Different',
};

export const leftOutReasons = {
  identifier: 'It numbers the rows',
  constant: 'It has one value or none',
  surplus: `Only ${matchingLimits.columns} columns are compared`,
} as const;

export interface MatchedColumn {
  /** Its index in the table. */
  column: number;
  /**
   * What was learnt, in the order of `agreements`. `weight` is in bits: each one doubles the odds that two rows are
   * duplicates, and a negative one halves them. The weight of `same` is for a typical value; a rare one counts for
   * more. `amongDuplicates` is the share of duplicate pairs that agree in this way. A missing cell weighs nothing.
   */
  levels: { agreement: Agreement; weight: number; amongDuplicates: number }[];
  /** Columns that tend to agree when this one does (city and ZIP code). What they share is counted once. */
  dependsOn: number[];
}

/** What a search chose, learnt and found. */
export interface Matching {
  /** Names this result in `matching.groups` and `matching.remove`. */
  id: string;
  createdAt: string;
  /** Whether the user chose the columns. */
  chosen: boolean;
  columns: MatchedColumn[];
  leftOut: { column: number; reason: keyof typeof leftOutReasons }[];
  /** The rows were sorted by each of these lists of columns, and each row compared with its next `neighbours`. */
  blocking: { keys: number[][]; neighbours: number };
  countPairsCompared: number;
  countGroups: number;
  /** The rows in those groups. */
  countRows: number;
  /** All but one row of each group. */
  countSurplus: number;
}

export interface MatchedRow extends PageRow {
  /** From 0.5 to 1: that this row is a duplicate of the row of its group that it is most like. */
  probability: number;
}

export interface MatchedGroup {
  /** The number of its first row, which names the group. */
  id: number;
  size: number;
  /** That of the weakest link that holds it together, from 0.5 to 1. */
  probability: number;
  /** The number of the row proposed to stay: the one with most cells filled, and the first of those. */
  survivor: number;
  /** In the table's order, with every column's cell. At most `rowsShownPerGroup`, always with the survivor. */
  rows: MatchedRow[];
}

export const groupOrders = ['row', 'leastSure', 'mostSure', 'largest'] as const;
export type GroupOrder = (typeof groupOrders)[number];
