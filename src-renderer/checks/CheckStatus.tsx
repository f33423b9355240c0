import type { CheckResult } from '@shared/checks/analysis';
import { CircleCheck, CircleDashed, CircleMinus, CircleX, Wrench } from 'lucide-react';

const statuses = {
  passed: { label: 'Passed', icon: CircleCheck, color: 'var(--good)' },
  failed: { label: 'Failed', icon: CircleX, color: 'var(--mismatched)' },
  error: { label: 'Not computed', icon: Wrench, color: 'var(--missing)' },
  skipped: { label: 'Skipped', icon: CircleMinus, color: 'var(--muted)' },
  none: { label: 'Not run', icon: CircleDashed, color: 'var(--muted)' },
};

/** A result that is `outdated` is not shown in green, and a failed warning is not shown in red. */
export function CheckStatus({ result, outdated }: { result?: CheckResult; outdated?: boolean }) {
  const { label, icon: Icon, color: usual } = statuses[result?.status ?? 'none'];
  const warns = result?.status === 'failed' && result.severity === 'warning';
  const color = warns ? 'var(--missing)' : outdated && result?.status === 'passed' ? 'var(--muted)' : usual;
  return (
    <span className="line truncate" style={{ color }}>
      <Icon />
      {label}
    </span>
  );
}
