import type { Outcome } from '@shared/checks/analysis';

/** What became of the rows that have an outcome. */
export type RowStatus = 'passed' | 'cleansed' | 'missing' | 'failed' | 'error' | 'filtered';

export function rowStatusOf({ kind, category }: Outcome): RowStatus {
  if (kind === 'filtered' || kind === 'error') return kind;
  return ({ VALID: 'passed', CLEANSED: 'cleansed', MISSING: 'missing', INVALID: 'failed' } as const)[category];
}

export const rowStatusLabels: Record<RowStatus, string> = {
  failed: 'Failed',
  error: 'Not computed',
  cleansed: 'Cleansed',
  passed: 'Passed',
  missing: 'Missing',
  filtered: 'Left out',
};

export function describeOutcomes(outcomes: Outcome[]): string {
  const [first] = outcomes;
  if (outcomes.length === 1 && first?.tag && !first.kind) return first.tag;
  return [...new Set(outcomes.map((outcome) => rowStatusLabels[rowStatusOf(outcome)].toLowerCase()))].join(' or ');
}
