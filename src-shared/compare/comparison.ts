import type { ColumnType } from '../columns/profile';
import { counted, formatCount } from '../wording';
import { sum } from '../sum';

export interface ComparedVersion {
  datasetId: string;
  versionId: string;
  /** The dataset's name, with the version's number where it has several. */
  name: string;
  countRows: number;
  countVariables: number;
  profileScore: number | null;
}

export interface ColumnChanges {
  added: string[];
  removed: string[];
  retyped: { column: string; from: ColumnType; to: ColumnType }[];
  /** The columns that both have, by their new names. Rows are compared on these alone. */
  shared: string[];
}

/** A difference that is too large for chance, and large enough to matter. */
export interface Shift {
  kind: 'volume' | 'missing' | 'mismatched' | 'distribution';
  column: string | null;
  sentence: string;
  /** The figures behind it. */
  evidence: string;
  /** What the sentence compares: numbers of rows for `volume`, and otherwise shares from 0 to 1. */
  before: number;
  after: number;
}

export interface CategoryChange {
  kind: 'new' | 'vanished';
  column: string;
  countValues: number;
  /** The commonest of them. */
  values: { value: string; count: number }[];
}

export const rowChangeKinds = ['changed', 'added', 'removed'] as const;
export type RowChangeKind = (typeof rowChangeKinds)[number];

/** The old rows are `removed + changed + unchanged`, and the new ones `added + changed + unchanged`. */
export interface RowChanges extends Record<RowChangeKind | 'unchanged', number> {
  /** `position` is for a version that was made from the other by steps. */
  matchedBy: 'key' | 'position' | 'wholeRow';
  key: string[];
  /** The user chose the key, or chose to have none. */
  chosen: boolean;
  /** Columns that only number the lines, and so were left out when rows were matched by a key. */
  uncompared?: string[];
  /** Rows whose key is missing, or repeated on either side. They are compared as whole rows. */
  unkeyed: { old: number; new: number };
  /** A rewritten cell has the same value in other text, as 1.0 and 1.00 do. It does not make its row a changed one. */
  cells: { column: string; changed: number; rewritten: number }[];
}

export interface Comparison {
  old: ComparedVersion;
  new: ComparedVersion;
  columns: ColumnChanges;
  shifts: Shift[];
  categories: CategoryChange[];
  rows: RowChanges;
  /** A column's importance or another setting differs, so the profile scores may differ though the data does not. */
  settingsDiffer?: true;
}

export interface ChangedRows {
  total: number;
  /** For added or removed rows, all of their table's. For changed rows, the shared ones. */
  columns: string[];
  rows: {
    /** Counted from 1. */
    oldRow: number | null;
    newRow: number | null;
    old: string[] | null;
    new: string[] | null;
    /** Indexes into `columns`. */
    changed: number[];
  }[];
}

export const contentsOf: Record<ColumnType, string> = {
  integer: 'whole numbers',
  number: 'numbers',
  boolean: 'true or false',
  date: 'dates',
  datetime: 'dates and times',
  string: 'text',
  empty: 'nothing',
};

export interface Change {
  kind: 'added' | 'removed' | 'retyped' | Shift['kind'] | CategoryChange['kind'];
  sentence: string;
  evidence?: string;
}

function describeCategories({ kind, column, countValues, values }: CategoryChange): Change {
  const listed = values.map(({ value, count }) => `“${value}” (${counted(count, 'row')})`).join(', ');
  const rest = countValues - values.length;
  return {
    kind,
    sentence:
      kind === 'new'
        ? `${column} has ${counted(countValues, 'new value')}.`
        : `${column} has lost ${counted(countValues, 'value')}.`,
    evidence: rest > 0 ? `${listed} and ${formatCount(rest)} more` : listed,
  };
}

/** All but the changes to single rows, in sentences. Those most likely to break something come first. */
export const changesIn = ({ columns, shifts, categories }: Comparison): Change[] => [
  ...columns.removed.map((name): Change => ({ kind: 'removed', sentence: `The column ${name} is gone.` })),
  ...columns.added.map((name): Change => ({ kind: 'added', sentence: `The column ${name} is new.` })),
  ...columns.retyped.map(({ column, from, to }): Change => ({
    kind: 'retyped',
    sentence: `${column} held ${contentsOf[from]}, and now holds ${contentsOf[to]}.`,
  })),
  ...shifts,
  ...categories.map(describeCategories),
];

export function describeRowCounts({ added, removed, changed, unchanged, matchedBy, cells }: RowChanges): string {
  if (added + removed + changed === 0) {
    const rewritten = sum(cells, (column) => column.rewritten);
    const only = rewritten > 0 ? ` ${counted(rewritten, 'cell has', 'cells have')} the same value in other text.` : '';
    return `No row was added, removed or changed.${only}`;
  }
  const changes = matchedBy === 'wholeRow' ? '' : `, ${formatCount(changed)} changed`;
  return `${counted(added, 'row')} added, ${formatCount(removed)} removed${changes} and ${formatCount(unchanged)} unchanged.`;
}

/** How rows were matched, and what that means for the counts. */
export function describeMatching({ rows, columns }: Comparison): string {
  const { matchedBy, key, chosen, unkeyed, uncompared } = rows;
  const twice = 'counts as one removed and one added';
  if (columns.shared.length === 0) return 'The two have no column in common, so no row can be matched.';
  if (matchedBy === 'position') return 'Rows are matched by their place, since one version was made from the other.';
  if (matchedBy === 'wholeRow')
    return `${chosen ? 'Whole' : 'No key was found, so whole'} rows are compared: a row that was edited ${twice}.`;
  const leftOut = uncompared ? ` Line numbers (${uncompared.join(', ')}) are not compared.` : '';
  const matched = `Rows are matched by ${key.join(' and ')}.${leftOut}`;
  return unkeyed.old + unkeyed.new === 0
    ? matched
    : `${matched} The key is missing or repeated in ${counted(unkeyed.old, 'old row')} and ${counted(unkeyed.new, 'new row')}. Those are compared whole, so one that was edited ${twice}.`;
}
