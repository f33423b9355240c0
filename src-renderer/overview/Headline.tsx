import { counted, formatCount, formatShare } from '@shared/wording';
import { Figure, Figures } from '../components/Figures';
import { LinkButton } from '../components/LinkButton';
import { CountLink } from '../components/RowsLink';
import { Score } from '../components/Score';
import { useDataset } from '../datasets/context';
import { headlineScore } from '../checks/analyses';
import { changeView, showDuplicates } from '../state/views';

export function Headline() {
  const { id, profile, version, verdict } = useDataset();
  const { countRows, countObservations, countMissing, countMismatched, countDuplicateRows } = profile;
  const personal = profile.variables.filter(({ personalData }) => personalData).length;
  const share = (count: number, whole: number, of: string) => whole > 0 && `${formatShare(count / whole)} of ${of}`;
  const score = headlineScore(version);
  const checked = typeof version.analysis?.dqScore === 'number';
  const duplicates = countDuplicateRows > 0 && (
    <>
      {formatShare(countDuplicateRows / countRows)} ·{' '}
      <LinkButton aria-label="Review duplicates" onClick={() => showDuplicates(id, [])}>
        Review…
      </LinkButton>
    </>
  );
  return (
    <Figures>
      <Figure
        term={checked ? 'dqScore' : 'score'}
        label="Score"
        note={score === null ? 'No rows to judge' : checked ? 'out of 100, by checks' : 'out of 100'}
      >
        <Score score={score} verdict={verdict} />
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
      <Figure term="duplicateRows" label="Duplicate rows" note={duplicates || share(0, countRows, 'rows')}>
        <CountLink count={countDuplicateRows} filter={{ kind: 'duplicateRows' }} />
      </Figure>
    </Figures>
  );
}
