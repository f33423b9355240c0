import type { JobStatus } from '@shared/job';
import type { OperationStatus, TableResult } from '@shared/operation';
import { Ban, CircleCheck, CircleDashed, CircleX, Clock, Play, TriangleAlert, type LucideIcon } from 'lucide-react';
import classes from './activity.module.css';

type Any = JobStatus | OperationStatus | TableResult['status'];

export const statuses: Record<Any, { label: string; icon: LucideIcon; color: string }> = {
  queued: { label: 'Waiting', icon: Clock, color: 'var(--muted)' },
  waiting: { label: 'Not read', icon: Clock, color: 'var(--muted)' },
  read: { label: 'Profiled', icon: CircleDashed, color: 'var(--accent)' },
  running: { label: 'Running', icon: Play, color: 'var(--accent)' },
  succeeded: { label: 'Done', icon: CircleCheck, color: 'var(--good)' },
  success: { label: 'Success', icon: CircleCheck, color: 'var(--good)' },
  warning: { label: 'Warning', icon: TriangleAlert, color: 'var(--missing)' },
  failed: { label: 'Failed', icon: CircleX, color: 'var(--mismatched)' },
  failure: { label: 'Failure', icon: CircleX, color: 'var(--mismatched)' },
  cancelled: { label: 'Cancelled', icon: Ban, color: 'var(--muted)' },
  aborted: { label: 'Aborted', icon: Ban, color: 'var(--muted)' },
  interrupted: { label: 'Interrupted', icon: TriangleAlert, color: 'var(--missing)' },
};

export function Status({ status }: { status: Any }) {
  const { label, icon: Icon, color } = statuses[status];
  return (
    <span className={classes.status}>
      <Icon size={14} color={color} />
      {label}
    </span>
  );
}
