import { formatScore } from '@shared/wording';
import { dash } from '../wording/numbers';
import classes from './components.module.css';

export function Score({ score }: { score: number | null }) {
  if (score === null) return <span className="faint">{dash}</span>;
  return (
    <span className={classes.score} data-grade={score >= 95 ? 'good' : score >= 80 ? 'fair' : 'poor'}>
      {formatScore(score)}
    </span>
  );
}
