import { Group } from '@mantine/core';
import { formatShare } from '@shared/wording';
import { CircleCheck, CircleDashed, Copy, TriangleAlert } from 'lucide-react';
import { Abridged } from '../components/Abridged';
import { Panel } from '../components/Panel';
import { RowsLink } from '../components/RowsLink';
import { useDataset } from '../dataset/context';
import { showColumn } from '../state/views';
import classes from './overview.module.css';
import { problemsOf, type Problem } from './problems';

const marks = {
  mismatched: <TriangleAlert size={14} color="var(--mismatched)" />,
  infinite: <TriangleAlert size={14} color="var(--mismatched)" />,
  missing: <CircleDashed size={14} color="var(--missing)" />,
  repeated: <Copy size={14} color="var(--mismatched)" />,
  duplicate: <Copy size={14} color="var(--mismatched)" />,
};

export function ProblemsPanel() {
  const { profile } = useDataset();
  const problems = problemsOf(profile);
  return (
    <Panel title="Worst problems">
      {profile.countRows === 0 ? (
        <p className="muted">The table has a header and no rows.</p>
      ) : problems.length === 0 ? (
        <Group gap={8} wrap="nowrap">
          <CircleCheck size={15} color="var(--good)" />
          No mismatched cells, no duplicate rows, and nothing missing that should be there.
        </Group>
      ) : (
        <Abridged items={problems} first={8}>
          {(shown) => (
            <ul className={classes.problems}>
              {shown.map((problem) => (
                <ProblemLine key={`${problem.kind} ${problem.column?.index}`} problem={problem} />
              ))}
            </ul>
          )}
        </Abridged>
      )}
    </Panel>
  );
}

function ProblemLine({ problem: { kind, subject, column, predicate, share, filter } }: { problem: Problem }) {
  const { id } = useDataset();
  return (
    <li>
      {marks[kind]}
      <p>
        <RowsLink filter={filter} className="link">
          {subject}
        </RowsLink>{' '}
        {column && (
          <>
            in{' '}
            <button type="button" className={classes.column} onClick={() => showColumn(id, column.index)}>
              {column.name}
            </button>{' '}
          </>
        )}
        {predicate}.
      </p>
      {share !== null && (
        <span className="muted figure" title="Share of all rows">
          {formatShare(share)}
        </span>
      )}
    </li>
  );
}
