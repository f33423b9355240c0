import { Button } from '@mantine/core';
import type { Operation } from '@shared/operations/operation';
import { formatCount } from '@shared/wording';
import { memo } from 'react';
import { askToConfirm } from '../components/Confirmation';
import { Badge } from '../components/Labels';
import { ListHeadings, ListRow } from '../components/ListRow';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';
import { dash } from '../wording/numbers';
import { titleOf } from './wording';
import { formatDuration, formatMoment } from '../wording/times';
import classes from './operations.module.css';
import { RunDetail } from './RunDetail';
import { RunProgress } from './RunProgress';
import { RunStatus } from '../activity/Status';

export function RunHeadings() {
  return (
    <ListHeadings>
      <span>Run</span>
      <span>Status</span>
      <span className="figure">Datasets</span>
      <span className="figure">Rows</span>
      <span className="figure">Started</span>
      <span className="figure">Took</span>
    </ListHeadings>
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
    <li aria-label={`Run ${id}`}>
      <ListRow
        open={open}
        onClick={() => onOpen(open ? undefined : id)}
        name={
          <>
            <span className="muted">#{id}</span>
            <span className="truncate">{titleOf(operation)}</span>
            {schedule && (
              <Badge tone="quiet" title={schedule.name}>
                Scheduled
              </Badge>
            )}
          </>
        }
        detail={
          <>
            {running && (
              <div className={classes.progress}>
                <RunProgress operation={operation} />
              </div>
            )}
            {open && (
              <RunDetail
                operation={operation}
                actions={!running && <Actions operation={operation} onOpen={onOpen} />}
              />
            )}
          </>
        }
      >
        <RunStatus operation={operation} />
        <span className="figure">
          {formatCount(counts.tablesDone)} of {formatCount(counts.tables)}
        </span>
        <span className="figure">{formatCount(counts.records)}</span>
        <span className="muted figure">{formatMoment(operation.createdAt)}</span>
        <span className="muted figure">{running ? dash : formatDuration(operation.durationMs)}</span>
      </ListRow>
    </li>
  );
});

function Actions({ operation, onOpen }: Omit<Props, 'open'>) {
  const run = { operationId: operation.id };
  const start = (how: 'operations.resume' | 'operations.rerun') =>
    void call(how, run).then(({ id }) => onOpen(id), notifyFailure);
  const remove = () =>
    askToConfirm({
      title: `Delete run ${operation.id}?`,
      message:
        operation.settings.type === 'scan'
          ? 'Its log and the results of its checks are deleted for good. The rows that it read stay.'
          : 'Its log is deleted for good. So are the rows that it read, even if the source no longer has them, unless they have been checked or worked on. A dataset that it made goes too, if that has only suggestions.',
      onConfirm: () => call('operations.delete', run),
    });
  return (
    <div className="line">
      {operation.status === 'aborted' && (
        <Button variant="filled" size="compact-sm" onClick={() => start('operations.resume')}>
          Resume
        </Button>
      )}
      <Button size="compact-sm" onClick={() => start('operations.rerun')}>
        Rerun
      </Button>
      <Button size="compact-sm" onClick={remove}>
        Delete…
      </Button>
    </div>
  );
}
