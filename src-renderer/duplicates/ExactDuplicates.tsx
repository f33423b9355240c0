import type { Duplicates } from '@shared/duplicates/procedures';
import { counted, formatCount } from '@shared/wording';
import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { CellText } from '../components/CellText';
import { Fact, Facts } from '../components/Facts';
import { LinkButton } from '../components/LinkButton';
import { AnswerNotice, EmptyNotice } from '../components/Notice';
import { notifyFailure } from '../components/notify';
import { Pager } from '../components/Pager';
import { CountLink } from '../components/RowsLink';
import { Table } from '../components/Table';
import { Term } from '../components/Term';
import { ColumnsSelect } from '../datasets/ColumnsSelect';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { changeView, showRows, useView } from '../state/views';
import { AddStepButton } from '../steps/AddStepButton';
import { call } from '../transport';
import classes from './duplicates.module.css';

const pageGroups = 50;
const rowsNamed = 4;
const cellsShown = 12;
/** The most that a filter can list. */
const rowsOpened = 100_000;

/** Finds rows with the same text, in all columns or chosen ones, and removes the surplus. */
export function ExactDuplicates() {
  const { id: datasetId, profile } = useDataset();
  const chosen = useView(datasetId).duplicateColumns;
  const columns = chosen.length > 0 ? chosen : undefined;
  const [offset, setOffset] = useState(0);
  const asked = { datasetId, columns, offset, limit: pageGroups, rowsPerGroup: rowsNamed };
  const answer = useAnswer('duplicates.find', asked);
  const found = answer.value;
  const names = (columns ?? [...profile.variables.keys()]).map((column) => profile.variables[column]!.name);

  async function open(at: number) {
    const { groups } = await call('duplicates.find', { ...asked, offset: at, limit: 1, rowsPerGroup: rowsOpened });
    if (groups[0]) showRows(datasetId, { kind: 'rows', rows: groups[0].rows });
  }

  const count = (kind: 'duplicateRows' | 'duplicateGroups', rows: number) => (
    <CountLink count={rows} filter={{ kind, columns }} />
  );

  return (
    <div className={classes.duplicates}>
      <ColumnsSelect
        maw={520}
        label="Columns to compare"
        placeholder="All columns"
        value={chosen}
        onChange={(duplicateColumns) => {
          setOffset(0);
          changeView(datasetId, { duplicateColumns });
        }}
      />
      {!found || answer.stale ? (
        <AnswerNotice of="duplicates" answer={answer} />
      ) : found.countGroups === 0 ? (
        <EmptyNotice
          icon={CircleCheck}
          title="No duplicates"
          message={`No two rows have the same text in ${columns ? 'these columns' : 'every column'}.`}
        />
      ) : (
        <>
          <div className={classes.counts}>
            <Facts>
              <Fact label={<Term of="duplicateGroups">Groups</Term>}>
                {count('duplicateGroups', found.countGroups)}
              </Fact>
              <Fact label={<Term of="involvedRows">Rows involved</Term>}>
                {count('duplicateGroups', found.countRows)}
              </Fact>
              <Fact label={<Term of="surplusRows">Surplus rows</Term>}>
                {count('duplicateRows', found.countSurplus)}
              </Fact>
            </Facts>
          </div>
          <Groups groups={found.groups} names={names} onOpen={(at) => void open(offset + at).catch(notifyFailure)} />
          <footer className="line">
            <Pager offset={offset} limit={pageGroups} total={found.countGroups} onChange={setOffset} />
            <p className="muted" style={{ marginLeft: 'auto' }}>
              The first row of each group stays. This is a step, and can be undone.
            </p>
            <AddStepButton start={() => call('duplicates.remove', { datasetId, columns })}>
              Remove {counted(found.countSurplus, 'surplus row')}
            </AddStepButton>
          </footer>
        </>
      )}
    </div>
  );
}

function Groups(props: { groups: Duplicates['groups']; names: string[]; onOpen: (at: number) => void }) {
  const { groups, names, onOpen } = props;
  const shown = names.slice(0, cellsShown).map((name) => ({ label: <CellText text={name} /> }));
  const hidden = names.length - cellsShown;
  return (
    <div className={classes.groups} tabIndex={0}>
      <Table
        label="Groups"
        headings={['Group', 'Row numbers', ...shown, hidden > 0 && `and ${formatCount(hidden)} more`]}
      >
        {groups.map(({ size, rows, cells }, at) => (
          <tr key={rows[0]}>
            <td>
              <LinkButton
                title={size > rowsOpened ? `Show the first ${formatCount(rowsOpened)}` : 'Show these rows'}
                onClick={() => onOpen(at)}
              >
                {counted(size, 'row')}
              </LinkButton>
            </td>
            <td className="muted">
              {rows.join(', ')}
              {size > rows.length && ', …'}
            </td>
            {cells.slice(0, cellsShown).map((text, column) => (
              <td key={column}>
                <CellText text={text} />
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}
