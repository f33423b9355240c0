import { Group } from '@mantine/core';
import type { Analysis } from '@shared/checks/analysis';
import { counted, formatShare } from '@shared/wording';
import { CircleCheck, CircleDashed, CircleX, Copy, TriangleAlert, Wrench } from 'lucide-react';
import type { Found } from '../checks/results';
import { Abridged } from '../components/Abridged';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { RowsLink } from '../components/RowsLink';
import { useDataset } from '../datasets/context';
import { changeView, showChecks, showColumn } from '../state/views';
import classes from './overview.module.css';
import { failuresOf, problemsOf, type Problem } from './problems';

const marks = {
  mismatched: <TriangleAlert color="var(--mismatched)" />,
  infinite: <TriangleAlert color="var(--mismatched)" />,
  missing: <CircleDashed color="var(--missing)" />,
  repeated: <Copy color="var(--mismatched)" />,
  duplicate: <Copy color="var(--mismatched)" />,
};

export function ProblemsPanel({ analysis }: { analysis: Analysis | undefined }) {
  const { id, profile } = useDataset();
  const problems = [...failuresOf(analysis), ...problemsOf(profile)];
  return (
    <Panel
      title="Worst problems"
      action={
        profile.countRows > 0 && (
          <LinkButton onClick={() => changeView(id, { tab: 'problems', problemSection: 'findings' })}>
            Find wrong cells
          </LinkButton>
        )
      }
    >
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
            <ul className="divided">
              {shown.map((problem) =>
                'result' in problem ? (
                  <FailureLine key={problem.index} found={problem} />
                ) : (
                  <ProblemLine key={`${problem.kind} ${problem.column?.index}`} problem={problem} />
                ),
              )}
            </ul>
          )}
        </Abridged>
      )}
    </Panel>
  );
}

function FailureLine({ found: { analysis, index, result } }: { found: Found }) {
  const { id } = useDataset();
  const { status, severity, title, message, checkId, countFailed, evidence } = result;
  const check = (
    <button type="button" className={classes.column} onClick={() => showChecks(id, checkId ? [checkId] : [])}>
      {title}
    </button>
  );
  const rows = status === 'failed' ? countFailed : null;
  return (
    <li>
      {status === 'error' ? (
        <Wrench color="var(--missing)" />
      ) : severity === 'warning' ? (
        <TriangleAlert color="var(--missing)" />
      ) : (
        <CircleX color="var(--mismatched)" />
      )}
      {rows ? (
        <p>
          <RowsLink filter={{ kind: 'failing', check: index }} analysis={analysis} className="link">
            {counted(rows, 'row')}
          </RowsLink>{' '}
          {rows === 1 ? 'fails' : 'fail'} the check {check}.
        </p>
      ) : (
        <p>
          The check {check} {status === 'error' ? 'has no verdict' : 'failed'}. {message}{' '}
          {evidence && (
            <RowsLink filter={evidence} analysis={analysis} className="link">
              Show the rows
            </RowsLink>
          )}
        </p>
      )}
      {rows ? <Share share={rows / analysis.countRows} /> : null}
    </li>
  );
}

const Share = ({ share }: { share: number }) => (
  <span className="muted figure" title="Share of all rows">
    {formatShare(share)}
  </span>
);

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
      {share !== null && <Share share={share} />}
    </li>
  );
}
