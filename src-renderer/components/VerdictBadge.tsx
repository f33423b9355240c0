import { labelOf, toneOf, type Verdict } from '@shared/verdict';
import { CircleAlert, CircleCheck, CircleDashed, CircleX, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './verdict.module.css';

function iconOf(verdict: Verdict): LucideIcon {
  if (verdict.status === 'failed') return CircleX;
  if (verdict.status === 'passed') return verdict.countWarnings > 0 ? TriangleAlert : CircleCheck;
  return toneOf(verdict) === 'poor' ? CircleAlert : CircleDashed;
}

/** The icon alone, where there is no room for words. */
export function VerdictIcon({ verdict, size = 14 }: { verdict: Verdict; size?: number }) {
  const Icon = iconOf(verdict);
  return (
    <span className={classes.badge} data-tone={toneOf(verdict)} title={`${labelOf(verdict)}. ${verdict.reason}`}>
      <Icon size={size} role="img" aria-label={labelOf(verdict)} />
    </span>
  );
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const Icon = iconOf(verdict);
  return (
    <span className={classes.badge} data-tone={toneOf(verdict)} title={verdict.reason}>
      <Icon size={14} />
      <span className="truncate">{labelOf(verdict)}</span>
    </span>
  );
}

/** The verdict and its reason, at the head of a screen. `children` are what can be done about it. */
export function VerdictBanner({ verdict, children }: { verdict: Verdict; children?: ReactNode }) {
  const Icon = iconOf(verdict);
  return (
    <section className={classes.banner} data-tone={toneOf(verdict)} aria-label="Verdict">
      <Icon size={20} />
      <strong>{labelOf(verdict)}</strong>
      <p>{verdict.reason}</p>
      {children}
    </section>
  );
}
