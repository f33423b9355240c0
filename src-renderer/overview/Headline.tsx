import { counted, formatCount, formatShare } from '@shared/wording';
import type { ComponentProps, ReactNode } from 'react';
import { CountLink } from '../components/RowsLink';
import { Score } from '../components/Score';
import { Term } from '../components/Term';
import { useDataset } from '../dataset/context';
import { changeView } from '../state/views';
import classes from './overview.module.css';

export function Headline() {
  const { id, profile } = useDataset();
  const { countRows, countObservations, countMissing, countMismatched, countDuplicateRows } = profile;
  const personal = profile.variables.filter(({ personalData }) => personalData).length;
  const share = (count: number, whole: number, of: string) => whole > 0 && `${formatShare(count / whole)} of ${of}`;
  return (
    <div className={classes.headline}>
      <Figure term="score" label="Score" note={profile.profileScore === null ? 'No rows to judge' : 'out of 100'}>
        <Score score={profile.profileScore} />
      </Figure>
      <Figure term="rows" label="Rows" note={counted(countObservations, 'cell')}>
        <CountLink count={countRows} />
      </Figure>
      <Figure term="columns" label="Columns" note={personal > 0 && `${formatCount(personal)} with personal data`}>
        <button type="button" title="Show the columns" onClick={() => changeView(id, { tab: 'columns' })}>
          {formatCount(profile.countVariables)}
        </button>
      </Figure>
      <Figure term="missing" label="Missing" note={share(countMissing, countObservations, 'cells')}>
        <CountLink count={countMissing} filter={{ kind: 'anyMissing' }} />
      </Figure>
      <Figure term="mismatched" label="Mismatched" note={share(countMismatched, countObservations, 'cells')}>
        <CountLink count={countMismatched} filter={{ kind: 'anyMismatched' }} />
      </Figure>
      <Figure term="duplicateRows" label="Duplicate rows" note={share(countDuplicateRows, countRows, 'rows')}>
        <CountLink count={countDuplicateRows} filter={{ kind: 'duplicateRows' }} />
      </Figure>
    </div>
  );
}

interface FigureProps {
  term: ComponentProps<typeof Term>['of'];
  label: string;
  note: ReactNode;
  children: ReactNode;
}

function Figure({ term, label, note, children }: FigureProps) {
  return (
    <div role="group" aria-label={label}>
      <p className="muted">
        <Term of={term}>{label}</Term>
      </p>
      <p className={classes.figure}>{children}</p>
      <p className={classes.note}>{note}</p>
    </div>
  );
}
