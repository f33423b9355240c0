import { type GroupOrder, type Matching } from '@shared/matching/matching';
import { counted } from '@shared/wording';
import { CircleCheck } from 'lucide-react';
import { CellText } from '../components/CellText';
import { LinkButton } from '../components/LinkButton';
import { AnswerNotice, EmptyNotice } from '../components/Notice';
import { Pager } from '../components/Pager';
import { Select } from '../components/Select';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { AddStepButton } from '../steps/AddStepButton';
import { call } from '../transport';
import { asRemoval, countRemoved, decisionOn } from './decisions';
import classes from './fuzzy.module.css';
import { Group } from './Group';
import { changeGroupReview, showMatchedRows, useGroupReview } from './state';

const limit = 20;
const mostColumns = 60;
const orderLabels: Record<GroupOrder, string> = {
  leastSure: 'Least sure first',
  mostSure: 'Most sure first',
  largest: 'Largest first',
  row: 'In the order of rows',
};

export function GroupReview({ matching }: { matching: Matching }) {
  const { id: datasetId, profile } = useDataset();
  const { id: matchingId, countGroups, countRows } = matching;
  const { order, offset, decisions } = useGroupReview(matchingId);
  const change = changeGroupReview.bind(null, matchingId);
  const asked = { datasetId, matchingId, offset, limit, order };
  const groups = useAnswer('matching.groups', asked);
  const surplus = countRemoved(matching, decisions);
  const compared = matching.columns.map(({ column }) => column);
  const columns = [...new Set([...compared, ...profile.variables.keys()])].slice(0, mostColumns);
  const countHidden = profile.variables.length - columns.length;

  if (countGroups === 0)
    return (
      <EmptyNotice
        icon={CircleCheck}
        title="No fuzzy duplicates"
        message={`No two rows seem to describe the same thing, going by ${counted(compared.length, 'column')}.`}
      />
    );
  return (
    <>
      <div className={classes.line}>
        <p>
          <LinkButton onClick={() => showMatchedRows(datasetId, matching, (rows) => rows)}>
            {counted(countRows, 'row')} in {counted(countGroups, 'group')}
          </LinkButton>{' '}
          <span className="muted">
            · Marks show what differs from the row to keep.
            {countHidden > 0 && ` Open a group’s rows for ${counted(countHidden, 'more column')}.`}
          </span>
        </p>
        <AddStepButton
          disabled={surplus === 0}
          start={() => call('matching.remove', { datasetId, matchingId, ...asRemoval(decisions) })}
        >
          Remove {counted(surplus, 'row')}
        </AddStepButton>
      </div>
      {!groups.value || groups.stale ? (
        <AnswerNotice of="groups" answer={groups} />
      ) : (
        <div className={classes.groups} tabIndex={0}>
          <table aria-label="Groups">
            <thead>
              <tr>
                <th>Row</th>
                {columns.map((column) => (
                  <th key={column}>
                    <div className="truncate">
                      <CellText text={profile.variables[column]!.name} />
                      {!compared.includes(column) && ' (not compared)'}
                    </div>
                  </th>
                ))}
              </tr>
            </thead>
            {groups.value.map((group) => (
              <Group
                key={group.id}
                {...{ group, columns }}
                decision={decisionOn(decisions, group)}
                onDecide={(decision) => change({ decisions: { ...decisions, [group.id]: decision } })}
                onOpen={() => showMatchedRows(datasetId, matching, (rows) => (rows.includes(group.id) ? rows : []))}
              />
            ))}
          </table>
        </div>
      )}
      <footer className={classes.line}>
        <Select
          aria-label="Order of the groups"
          options={orderLabels}
          value={order}
          onChange={(order) => change({ order, offset: 0 })}
        />
        <Pager offset={offset} limit={limit} total={countGroups} onChange={(to) => change({ offset: to })} />
        <p className="muted figure truncate">Removing covers every page. It is a step, and can be undone.</p>
      </footer>
    </>
  );
}
