import { labelOf, toneOf, type Verdict } from '@shared/checks/verdict';
import { CircleAlert, CircleCheck, CircleDashed, CircleX, TriangleAlert, type LucideProps } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './verdict.module.css';

function Mark({ verdict, ...props }: LucideProps & { verdict: Verdict }) {
  if (verdict.status === 'failed') return <CircleX {...props} />;
  if (verdict.status === 'passed')
    return verdict.countWarnings > 0 ? <TriangleAlert {...props} /> : <CircleCheck {...props} />;
  return toneOf(verdict) === 'poor' ? <CircleAlert {...props} /> : <CircleDashed {...props} />;
}

/** The icon alone, where there is no room for words. */
export function VerdictIcon({ verdict, size = 14 }: { verdict: Verdict; size?: number }) {
  return (
    <span className={classes.badge} data-tone={toneOf(verdict)} title={`${labelOf(verdict)}. ${verdict.reason}`}>
      <Mark verdict={verdict} size={size} role="img" aria-label={labelOf(verdict)} />
    </span>
  );
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return (
    <span className={classes.badge} data-tone={toneOf(verdict)} title={verdict.reason}>
      <Mark verdict={verdict} />
      <span className="truncate">{labelOf(verdict)}</span>
    </span>
  );
}

/** The verdict and its reason, at the head of a screen. `children` are what can be done about it. */
export function VerdictBanner({ verdict, children }: { verdict: Verdict; children?: ReactNode }) {
  return (
    <section className={classes.banner} data-tone={toneOf(verdict)} aria-label="Verdict">
      <Mark verdict={verdict} size={20} />
      <strong>{labelOf(verdict)}</strong>
      <p>{verdict.reason}</p>
      {children}
    </section>
  );
}
