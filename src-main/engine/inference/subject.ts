import type { z } from 'zod';
import type { checkSpec } from '@shared/checks/check';
import type { Profile, Variable } from '@shared/columns/profile';
import { paced } from '../pace';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import { isNumeric, isTemporal, positionOf, valueOf } from '../values/value';
import { trendOf } from './series';

/** A column's profile, and its cells in some rows spread evenly through the table, in their order. */
export interface Observed extends Variable {
  index: number;
  countFilled: number;
  /** Null where a cell is missing. */
  texts: (string | null)[];
  /** Numbers, or times in milliseconds; NaN where there is none. Empty for other types. */
  numbers: number[];
  /** From -1, if its values fall from the first row to the last, to 1 if they rise. */
  trend: number;
}

export interface Neighbour {
  name: string;
  profile: Profile;
}

/** What inference looks at. */
export interface Subject extends Neighbour {
  session: Session;
  table: Table;
  /** The rows of the whole source, if the table holds only some. */
  countSourceRows?: number;
  columns: Observed[];
  /** The other datasets that it may be related to. */
  neighbours: Neighbour[];
  now: number;
}

export interface Proposal {
  spec: z.input<typeof checkSpec>;
  /** Why, with the evidence, in a sentence. */
  reason: string;
  /** The share of rows that pass, where exact counts already show it. Any other proposal is tried on every row. */
  passRate?: number;
  /** With this, a proposal that fails in a few rows is kept, with a coverage that allows for them. */
  leastPassRate?: number;
}

/** A pure function of what is known, where it can be. Its proposals for one rule and column are in order of preference. */
export interface Proposer {
  level: 1 | 2 | 3 | 4 | 5;
  propose(subject: Subject): Proposal[] | Promise<Proposal[]>;
}

/** Fewer filled cells than this say nothing of the next delivery. */
export const leastEvidence = 15;

export const eachColumn = (
  level: Proposer['level'],
  propose: (column: Observed, subject: Subject) => Proposal | false | undefined,
): Proposer => ({
  level,
  propose: (subject) =>
    subject.columns.flatMap((column) => (column.countFilled >= leastEvidence && propose(column, subject)) || []),
});

export async function observe(
  session: Session,
  table: Table,
  { variables }: Profile,
  most = { rows: 2000, cells: 300_000 },
): Promise<Observed[]> {
  const wanted = Math.max(100, Math.min(most.rows, most.cells / variables.length));
  const ids = Array.from({ length: Math.min(table.rowCount, wanted) }, (_, place) => {
    // A fixed stride could fall in step with a cycle in the rows, so each is moved by a different part of one.
    const stride = Math.max(1, table.rowCount / wanted);
    return Math.floor(place * stride + ((place * Math.SQRT2) % 1) * (stride - 1));
  });
  const fields = variables.flatMap(({ reading, type }, index) => [
    sql`CASE WHEN NOT ${isMissing(cell(index), reading)} THEN ${cell(index)}[:200] END`,
    isNumeric(type) || isTemporal(type) ? positionOf(valueOf(cell(index), reading), type) : sql`NULL`,
  ]);
  const rows =
    ids.length > 0
      ? await session.tuples<(string | number | null)[]>(
          sql`SELECT ${fields} FROM (SELECT rowid AS id, * FROM ${table.name} WHERE rowid IN (${ids})) ORDER BY id`,
        )
      : [];
  return paced(variables.entries(), session.signal, ([index, variable]) => {
    const measured = isNumeric(variable.type) || isTemporal(variable.type);
    const numbers = measured
      ? rows.map((row) => (Number.isFinite(row[2 * index + 1]) ? (row[2 * index + 1] as number) : NaN))
      : [];
    const texts = rows.map((row) => row[2 * index] as string | null);
    return {
      ...variable,
      index,
      countFilled: variable.countValid + variable.countMismatched,
      texts,
      numbers,
      trend: trendOf(numbers),
    };
  });
}
