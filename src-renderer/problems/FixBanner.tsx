import { Button } from '@mantine/core';
import { counted, formatScore } from '@shared/wording';
import { CircleCheck } from 'lucide-react';
import { Banner } from '../components/Banner';
import { notifyFailure } from '../components/notify';
import { Score } from '../components/Score';
import { useDataset } from '../datasets/context';
import { saveRecipe } from '../export/saving';
import { undo, useReview } from './state';

/** What the fix did that made the version in use. */
export function FixBanner() {
  const dataset = useDataset();
  const { version, versions, verdict } = dataset;
  const fix = useReview(dataset.id).fixes[version.id];
  if (!fix) return null;
  const before = versions.find(({ id }) => id === version.madeFrom)?.profileScore ?? null;
  const after = version.profileScore;
  const moved = before !== null && after !== null && formatScore(before) !== formatScore(after);
  return (
    <Banner tone="good" icon={CircleCheck} role="status" aria-label="Last fix">
      <div>
        <p>
          <strong>
            Fixed {counted(fix.countCells, 'cell')} in {fix.column}.
          </strong>{' '}
          This is version {version.number}, and the fix is now in the recipe.
        </p>
        <p className="muted">
          {moved ? (
            <>
              The profile score {after > before ? 'rose' : 'fell'} from <Score score={before} verdict={verdict} /> to{' '}
              <Score score={after} verdict={verdict} />.
              {after < before && ' A cell can be right and count against it, as a blank does.'}
            </>
          ) : (
            <>
              The profile score stays at <Score score={after} verdict={verdict} />.{' '}
              {before === after ? 'It counts good cells, and not every fix adds one.' : 'It moved by less than 0.1.'}
            </>
          )}
        </p>
      </div>
      <Button variant="default" onClick={() => saveRecipe(dataset)}>
        Save the recipe…
      </Button>
      <Button variant="default" onClick={() => void undo(dataset).catch(notifyFailure)}>
        Undo
      </Button>
    </Banner>
  );
}
