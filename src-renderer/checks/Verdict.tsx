import type { CheckResult } from '@shared/analysis';
import { CircleCheck, CircleDashed, CircleMinus, CircleX, Wrench } from 'lucide-react';
import classes from './checks.module.css';

const verdicts = {
  passed: { label: 'Passed', icon: CircleCheck, color: 'var(--good)' },
  failed: { label: 'Failed', icon: CircleX, color: 'var(--mismatched)' },
  error: { label: 'Not computed', icon: Wrench, color: 'var(--missing)' },
  skipped: { label: 'Skipped', icon: CircleMinus, color: 'var(--muted)' },
  none: { label: 'Not run', icon: CircleDashed, color: 'var(--muted)' },
};

export function Verdict({ status }: { status?: CheckResult['status'] }) {
  const { label, icon: Icon, color } = verdicts[status ?? 'none'];
  return (
    <span className={classes.verdict} style={{ color }}>
      <Icon size={14} />
      {label}
    </span>
  );
}
