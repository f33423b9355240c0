import { toneOf, type Verdict } from '@shared/checks/verdict';
import { formatScore } from '@shared/wording';
import classes from './components.module.css';
import { Dash } from './Labels';

/** Beside a verdict that is not a clean pass, a score has no colour of its own unless that is red. */
function gradeOf(score: number, verdict?: Verdict) {
  if (score < 80) return 'poor';
  if (verdict && toneOf(verdict) !== 'good') return 'plain';
  return score >= 95 ? 'good' : 'fair';
}

export function Score({ score, verdict }: { score: number | null; verdict?: Verdict }) {
  if (score === null) return <Dash />;
  return (
    <span className={classes.score} data-grade={gradeOf(score, verdict)}>
      {formatScore(score)}
    </span>
  );
}
