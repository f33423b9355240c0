import type { ImportReport, StoredTypes } from '@shared/import/import';
import type { ColumnSettings, Question, Reading } from '@shared/columns/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import type { Shape } from './shapes';

/** What a file's format, its other columns and the date say about readings that a column's cells cannot settle. */
export interface Conventions extends Pick<ImportReport, 'storedTypes' | 'countOverflowColumns'> {
  /** The present year. */
  year: number;
  decimalMark?: '.' | ',';
  dateOrder?: 'dmy' | 'mdy';
  /** Semicolons are what a spreadsheet writes in places where the comma is the decimal mark and the day comes first. */
  semicolons?: boolean;
}

/** All that is known of a column when its reading is chosen. */
export interface Evidence {
  session: Session;
  name: string;
  stored?: StoredTypes;
  /** The column's value counts, as `text` and `n`. */
  counts: Sql;
  /** The shapes of the cells that are neither blank nor possible markers. */
  shapes: Shape[];
  /** How many such cells there are. */
  filled: number;
  settings: ColumnSettings;
  conventions: Conventions;
}

/** How many cells have a `text` that meets a condition. */
export const countCells = async ({ session, counts }: Evidence, condition: Sql): Promise<number> =>
  (await session.one<{ cells: number }>(sql`SELECT coalesce(sum(n), 0) AS cells FROM ${counts} WHERE ${condition}`))
    .cells;

export interface Proposal extends Omit<Reading, 'markers'> {
  question?: Question;
}

/** Proposes a reading from one family of types, or `null`. It always proposes one if the user chose such a type. */
export type Proposer = (evidence: Evidence) => Proposal | null | Promise<Proposal | null>;
