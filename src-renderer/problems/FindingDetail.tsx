import { Button } from '@mantine/core';
import { fixablePlaces, isGuess, problemKinds, rowsOf, type Finding, type Suspect } from '@shared/problems/problems';
import { counted, formatShare } from '@shared/wording';
import { useState } from 'react';
import { CheckDialog } from '../checks/CheckDialog';
import { Badge } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { FailureNotice } from '../components/Notice';
import { notifyFailure } from '../components/notify';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { RowsLink } from '../components/RowsLink';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { revisionOf } from '../state/details';
import { showColumn } from '../state/views';
import { AddStepButton } from '../steps/AddStepButton';
import { call } from '../transport';
import classes from './problems.module.css';
import { changeReview, dismiss, useReview } from './state';
import { SuspectList } from './SuspectList';

const cellsIn = (suspects: Suspect[]) => suspects.reduce((sum, { count }) => sum + count, 0);
const strengthOf = (confidence: number) => (confidence >= 0.85 ? 'Strong' : confidence >= 0.6 ? 'Fair' : 'Weak');

export function FindingDetail({ listed }: { listed: Finding }) {
  const dataset = useDataset();
  const { id: datasetId, profile } = dataset;
  const { id: findingId, dismissed, countCells, countFixable, check } = listed;
  const cut = listed.suspects.length < listed.countSuspects;
  const { value, failure, retry } = useAnswer('problems.finding', cut ? { datasetId, findingId } : null);
  const whole = cut ? value : listed;
  const [adding, setAdding] = useState(false);

  const review = useReview(datasetId);
  const key = `${revisionOf(dataset)} ${findingId}`;
  const unticked = review.unticked[key] ?? new Set(isGuess(listed) ? fixablePlaces(whole ?? listed) : []);
  const ticked = whole?.suspects.filter(({ suggestion }, place) => suggestion !== null && !unticked.has(place));

  const link = (suspects: Suspect[] | undefined, text: string) =>
    suspects ? (
      <RowsLink className="link" filter={rowsOf(listed, suspects)}>
        {text}
      </RowsLink>
    ) : (
      text
    );
  const suggested = whole?.suspects.filter(({ suggestion }) => suggestion !== null);

  return (
    <section className="fill" aria-label="Finding">
      <header className={classes.header}>
        <h2>{listed.title}</h2>
        <p className={classes.about}>
          <Badge>{problemKinds[listed.kind]}</Badge>
          <span>
            {link(whole?.suspects, counted(countCells, 'cell'))} ({formatShare(countCells / profile.countRows)}) in{' '}
            <LinkButton title="Show the column" onClick={() => showColumn(datasetId, listed.columnIndex)}>
              {listed.column}
            </LinkButton>
            {countFixable > 0 && countFixable < countCells && (
              <>, {link(suggested, counted(countFixable, 'cell'))} with a suggestion</>
            )}
          </span>
          <span className={classes.strength}>
            <Term of="evidence">{strengthOf(listed.confidence)} evidence</Term>
          </span>
        </p>
        {listed.partial && (
          <p className="muted">There are too many different texts to keep, so the rarest are not listed or counted.</p>
        )}
      </header>
      <div className={classes.actions} onClickCapture={ignoreRepeatedClick}>
        {countFixable > 0 && !dismissed && (
          <AddStepButton
            disabled={!ticked?.length}
            start={() => call('problems.fix', { datasetId, findingId, except: [...unticked] })}
            onAdded={() => changeReview(datasetId, { refocus: true })}
          >
            Fix {counted(ticked ? cellsIn(ticked) : isGuess(listed) ? 0 : countFixable, 'cell')}
          </AddStepButton>
        )}
        <Button onClick={() => void dismiss(datasetId, findingId, !dismissed).catch(notifyFailure)}>
          {dismissed ? 'Bring back' : 'Dismiss'}
        </Button>
        {check && <Button onClick={() => setAdding(true)}>Make it a check…</Button>}
        <p className="small">
          {dismissed
            ? 'It stays dismissed in later deliveries.'
            : countFixable === 0
              ? 'The data does not say what these should be.'
              : isGuess(listed) && !ticked?.length
                ? 'These suggestions are guesses. Tick those that are right.'
                : 'A fix is a step, and can be undone.'}
        </p>
      </div>
      {failure ? (
        <FailureNotice title="The suspects could not be listed" message={failure.message} onRetry={retry} />
      ) : (
        <SuspectList
          finding={whole ?? listed}
          unticked={unticked}
          disabled={!whole || dismissed}
          onChange={(to) => changeReview(datasetId, { unticked: { ...review.unticked, [key]: to } })}
        />
      )}
      {adding && check && <CheckDialog datasetId={datasetId} initial={check} onClose={() => setAdding(false)} />}
    </section>
  );
}
