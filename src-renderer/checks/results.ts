import type { Analysis, CheckResult } from '@shared/checks/analysis';
import type { RowFilter } from '@shared/rows/rows';
import { rowStatusOf, type RowStatus } from './wording';

/** A check's result, with what a link to its rows needs. */
export interface Found {
  analysis: Analysis;
  /** The index of `result` in `analysis.checks`. */
  index: number;
  result: CheckResult;
}

export const foundIn = (analysis: Analysis | undefined): Found[] =>
  analysis?.checks.map((result, index) => ({ analysis, index, result })) ?? [];

export function rowsWith({ index, result }: Found, wanted: (status: RowStatus) => boolean): RowFilter {
  const outcomes = result.outcomes.flatMap((outcome, at) =>
    outcome.count > 0 && wanted(rowStatusOf(outcome)) ? at : [],
  );
  return { kind: 'outcome', check: index, outcomes };
}

export const cleanses = ({ result }: Found): boolean => result.outputs.some(({ replaces }) => replaces !== null);
