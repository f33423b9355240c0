import type { JobStatus } from '@shared/activity/job';
import type { Operation, OperationStatus, TableResult } from '@shared/operations/operation';
import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleX,
  Clock,
  Play,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import classes from './activity.module.css';

type ShownStatus =
  JobStatus | OperationStatus | TableResult['status'] | 'checksFailed' | 'checksWarned' | 'notChecked' | 'finished';

export const statuses: Record<ShownStatus, { label: string; icon: LucideIcon; color: string }> = {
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
  checksFailed: { label: 'Checks failed', icon: CircleX, color: 'var(--mismatched)' },
  checksWarned: { label: 'Checks warned', icon: TriangleAlert, color: 'var(--missing)' },
  notChecked: { label: 'Not checked', icon: CircleAlert, color: 'var(--missing)' },
  finished: { label: 'Finished', icon: CircleDashed, color: 'var(--muted)' },
  interrupted: { label: 'Interrupted', icon: TriangleAlert, color: 'var(--missing)' },
};

interface Outcome extends Pick<Operation, 'verdict'> {
  status: OperationStatus | TableResult['status'];
  checksFailed: number;
}

/** A run, or its part for one table, is shown as a success only if it also found nothing wrong. */
export function shownStatusOf({ status, verdict, checksFailed }: Outcome, isScan: boolean): ShownStatus {
  if (status !== 'success' && status !== 'warning') return status;
  if (verdict?.status === 'not_checked') return 'notChecked';
  if (checksFailed > 0) return verdict?.status === 'passed' ? 'checksWarned' : 'checksFailed';
  return isScan && !verdict && status === 'success' ? 'finished' : status;
}

export const RunStatus = ({ operation: { status, verdict, counts, settings } }: { operation: Operation }) => (
  <Status status={shownStatusOf({ status, verdict, checksFailed: counts.checksFailed }, settings.type === 'scan')} />
);

export function Status({ status }: { status: ShownStatus }) {
  const { label, icon: Icon, color } = statuses[status];
  return (
    <span className={classes.status} data-status={status}>
      <Icon color={color} />
      {label}
    </span>
  );
}
