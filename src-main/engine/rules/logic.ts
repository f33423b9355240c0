import type { Outcome, RuleOutput } from '@shared/checks/analysis';
import type { ColumnSettings } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import type { DataType } from '@shared/rules/rule';
import { anyOf, join, sql, type Sql } from '../sql/sql';
import type { Typed } from './column';

export type PossibleOutcome = Omit<Outcome, 'count'>;

export interface OutputLogic extends RuleOutput {
  /** NULL stands for the text that it replaces. */
  text: Sql;
  /** How the column must be read once it holds this output. */
  settles?: ColumnSettings;
}

/** A check that judges each row. Counts, lists of rows, sample tests and exports all come from its `outcome`. */
export interface RowLogic {
  outcomes: PossibleOutcome[];
  /** An index into `outcomes`; never NULL. */
  outcome: Sql;
  outputs?: OutputLogic[];
  /** What is wrong in rows that are not there, and the share of the whole that is there. */
  shortfall?: { message: string; share: number };
}

/** A check that judges the table as a whole. */
export interface TableResult {
  status: 'passed' | 'failed' | 'skipped';
  message: string;
  evidence?: RowFilter[];
}

export type Logic = RowLogic | TableResult;
export const judgesRows = (logic: Logic): logic is RowLogic => 'outcome' in logic;

export const passOrFail = (passed: boolean, message: string, evidence?: RowFilter[]): TableResult =>
  passed ? { status: 'passed', message } : { status: 'failed', message, evidence };

export const skipped = (message: string): TableResult => ({ status: 'skipped', message });

/** An outcome, and the condition under which a row has it. */
export type Branch = PossibleOutcome & { when: Sql };

export const valid: PossibleOutcome = { tag: '', category: 'VALID', reason: '' };
export const missing: PossibleOutcome = {
  tag: 'EMPTY_OR_WHITESPACES',
  category: 'MISSING',
  reason: 'The cell is missing.',
};
export const uncomputed: PossibleOutcome = {
  tag: 'ERROR',
  category: 'INVALID',
  kind: 'error',
  reason: 'The rule could not be computed for this row.',
};

export const invalid = (when: Sql, tag: string, reason: string): Branch => ({
  when,
  tag,
  category: 'INVALID',
  reason,
});

export const typeNames: Record<DataType, string> = {
  STRING: 'text',
  INTEGER: 'a whole number',
  DECIMAL: 'a number',
  BOOLEAN: 'true or false',
  DATE: 'a date',
  DATETIME: 'a date or time',
};

export const mistyped = (values: Typed[]): Branch[] =>
  values.flatMap(({ name, dataType, mistyped: when }) =>
    when
      ? [
          {
            ...invalid(when, `NOT_${dataType}`, `${name} cannot be read as ${typeNames[dataType]}.`),
            kind: 'mistyped' as const,
          },
        ]
      : [],
  );

/** The first branch that holds decides a row; where none does, `rest` decides. */
export function firstOf(branches: Branch[], rest: RowLogic = { outcomes: [valid], outcome: sql`0` }): RowLogic {
  if (branches.length === 0) return rest;
  const whens = branches.map(({ when }, place) => sql`WHEN ${when} THEN ${rest.outcomes.length + place}`);
  return {
    ...rest,
    outcomes: [...rest.outcomes, ...branches.map(({ when, ...outcome }) => outcome)],
    outcome: sql`CASE ${join(whens)} ELSE ${rest.outcome} END`,
  };
}

/** What most rules do: a value that cannot be read fails, a missing one passes, and the others meet the branches. */
export const judge = (values: Typed[], ...branches: Branch[]): RowLogic =>
  firstOf([...mistyped(values), { ...missing, when: anyOf(values.map((value) => value.missing)) }, ...branches]);
