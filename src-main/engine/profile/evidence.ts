import type { ColumnSettings, Question, Reading } from '@shared/profile';
import type { Session } from '../sql/session';
import type { Sql } from '../sql/sql';
import type { Shape } from './shapes';

/** What a file's other columns, or its format, say about readings that one column cannot settle. */
export interface Conventions {
  decimalMark?: '.' | ',';
  dateOrder?: 'dmy' | 'mdy';
  /** Semicolons are what a spreadsheet writes in places where the comma is the decimal mark and the day comes first. */
  semicolons?: boolean;
  /** The format stores numbers as numbers, so their decimal mark is not in doubt. */
  typedNumbers?: boolean;
}

/** All that is known of a column when its reading is chosen. */
export interface Evidence {
  session: Session;
  /** The column's value counts, as `text` and `n`. */
  counts: Sql;
  /** The shapes of the cells that are neither blank nor possible markers. */
  shapes: Shape[];
  /** How many such cells there are. */
  filled: number;
  settings: ColumnSettings;
  conventions: Conventions;
}

export interface Proposal extends Omit<Reading, 'markers'> {
  question?: Question;
}

/** Proposes a reading from one family of types, or `null`. It always proposes one if the user chose such a type. */
export type Proposer = (evidence: Evidence) => Proposal | null | Promise<Proposal | null>;
