import { Button } from '@mantine/core';
import type { Operation } from '@shared/operations/operation';
import { formatCount } from '@shared/wording';
import { ChevronRight } from 'lucide-react';
import { memo, useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';
import { dash } from '../wording/numbers';
import { titleOf } from '../wording/operations';
import { formatDuration, formatMoment } from '../wording/times';
import classes from '../activity/activity.module.css';
import { RunDetail } from './RunDetail';
import { RunProgress } from './RunProgress';
import { RunStatus } from '../activity/Status';

export function RunHeadings() {
  return (
    <div className={classes.headings}>
      <span>Run</span>
      <span>Status</span>
      <span className="figure">Datasets</span>
      <span className="figure">Rows</span>
      <span className="figure">Started</span>
      <span className="figure">Took</span>
    </div>
  );
}

interface Props {
  operation: Operation;
  open: boolean;
  onOpen: (operationId: number | undefined) => void;
}

export const RunRow = memo(function RunRow({ operation, open, onOpen }: Props) {
  const { id, status, counts, schedule } = operation;
  const running = status === 'running';
  return (
    <li className={classes.item} aria-label={`Run ${id}`}>
      <div className={classes.line} onClick={() => onOpen(open ? undefined : id)}>
        <button type="button" className={classes.name} aria-expanded={open}>
          <ChevronRight size={14} />
          <span className="muted">#{id}</span>
          <span className="truncate">{titleOf(operation)}</span>
          {schedule && (
            <span className="badge" data-tone="quiet" title={schedule.name}>
              Scheduled
            </span>
          )}
        </button>
        <RunStatus operation={operation} />
        <span className="figure">
          {formatCount(counts.tablesDone)} of {formatCount(counts.tables)}
        </span>
        <span className="figure">{formatCount(counts.records)}</span>
        <span className="muted figure">{formatMoment(operation.createdAt)}</span>
        <span className="muted figure">{running ? dash : formatDuration(operation.durationMs)}</span>
      </div>
      {running && (
        <div className={classes.progress}>
          <RunProgress operation={operation} />
        </div>
      )}
      {open && (
        <RunDetail operation={operation} actions={!running && <Actions operation={operation} onOpen={onOpen} />} />
      )}
    </li>
  );
});

function Actions({ operation, onOpen }: Omit<Props, 'open'>) {
  const [deleting, setDeleting] = useState(false);
  const run = { operationId: operation.id };
  const start = (how: 'operations.resume' | 'operations.rerun') =>
    void call(how, run).then(({ id }) => onOpen(id), notifyFailure);
  return (
    <div className={classes.actions}>
      {operation.status === 'aborted' && (
        <Button size="compact-sm" onClick={() => start('operations.resume')}>
          Resume
        </Button>
      )}
      <Button size="compact-sm" variant="default" onClick={() => start('operations.rerun')}>
        Rerun
      </Button>
      <Button size="compact-sm" variant="default" onClick={() => setDeleting(true)}>
        Delete…
      </Button>
      {deleting && (
        <FormDialog
          title={`Delete run ${operation.id}?`}
          action="Delete"
          destructive
          onSubmit={() => call('operations.delete', run)}
          onClose={() => setDeleting(false)}
        >
          <p>
            {operation.settings.type === 'scan'
              ? 'Its log and the results of its checks are deleted for good. The rows that it read stay.'
              : 'Its log is deleted for good. So are the rows that it read, even if the source no longer has them, unless they have been checked or worked on. A dataset that it made goes too, if that has only suggestions.'}
          </p>
        </FormDialog>
      )}
    </div>
  );
}
