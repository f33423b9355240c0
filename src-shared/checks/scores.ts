import type { CheckResult, Scores } from './analysis';
import { severityWeights } from './check';

type Scored = Pick<CheckResult, 'rule' | 'severity' | 'status' | 'passRate'>;

/** 100 × the weighted mean of the shares that are not null. */
function weightedMean(checks: Scored[], shareOf: (check: Scored) => number | null): number | null {
  let [sum, weights] = [0, 0];
  for (const check of checks) {
    const share = shareOf(check);
    if (share === null) continue;
    sum += severityWeights[check.severity] * share;
    weights += severityWeights[check.severity];
  }
  return weights > 0 ? (100 * sum) / weights : null;
}

/** A list of fixes asserts nothing and cannot fail, so it would only flatter a score. */
export const isScored = ({ rule }: Pick<CheckResult, 'rule'>): boolean => rule.toLowerCase() !== 'cleanse_cells';

export function scoresOf(all: Scored[]): Scores {
  const checks = all.filter(isScored);
  const passed = weightedMean(checks, ({ status }) => (status === 'skipped' ? null : Number(status === 'passed')));
  return {
    dqScore: weightedMean(checks, ({ passRate }) => passRate),
    qualityScore: passed === null ? null : Math.round(passed),
  };
}
