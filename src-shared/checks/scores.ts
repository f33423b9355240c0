import type { CheckResult, Scores } from './analysis';
import { severityWeights } from './check';

type Scored = Pick<CheckResult, 'unscored' | 'severity' | 'status' | 'passRate'>;

export const isScored = ({ unscored }: Pick<CheckResult, 'unscored'>): boolean => !unscored;

/** The weighted sum of the shares that are not null, and the sum of their weights. */
function weigh(checks: Scored[], shareOf: (check: Scored) => number | null): [sum: number, weights: number] {
  let [sum, weights] = [0, 0];
  for (const check of checks.filter(isScored)) {
    const share = shareOf(check);
    if (share === null) continue;
    sum += severityWeights[check.severity] * share;
    weights += severityWeights[check.severity];
  }
  return [sum, weights];
}

const rowsPassed = ({ passRate }: Scored) => passRate;
const checkPassed = ({ status }: Scored) => (status === 'skipped' ? null : Number(status === 'passed'));

export function scoresOf(checks: Scored[]): Scores {
  const [[earned, rated], [passed, judged]] = [weigh(checks, rowsPassed), weigh(checks, checkPassed)];
  return {
    dqScore: rated > 0 ? (100 * earned) / rated : null,
    qualityScore: judged > 0 ? Math.round((100 * passed) / judged) : null,
  };
}

export const weightsNote = `An error weighs ${severityWeights.error} and a warning ${severityWeights.warning}. A check of the whole table passes for all rows or for none. A skipped check counts in neither score.`;

/** Each score's formula with its figures, up to the last equals sign. */
export function workingOf(checks: Scored[]): Record<keyof Scores, string> {
  const [[earned, rated], [passed, judged]] = [weigh(checks, rowsPassed), weigh(checks, checkPassed)];
  return {
    dqScore: `Score = 100 × Σ (weight × pass rate) ÷ Σ weight = ${rated > 0 ? `100 × ${Number(earned.toFixed(6))} ÷ ${rated} = ` : ''}`,
    qualityScore: `Quality score = 100 × weight passed ÷ weight not skipped = ${judged > 0 ? `100 × ${passed} ÷ ${judged}, rounded = ` : ''}`,
  };
}
