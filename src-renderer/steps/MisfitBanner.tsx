import { Button } from '@mantine/core';
import { counted, shorten } from '@shared/wording';
import { CircleAlert } from 'lucide-react';
import { Banner } from '../components/Banner';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { useDataset } from '../datasets/context';
import { switchDelivery } from '../datasets/deliveries';
import { switchStep, useSwitching } from './actions';
import { focusSteps, setPanelOpen, usePanelOpen } from './panel-state';

/** Above every tab while the steps have stopped short, since each of them then shows a table that is only partly cleaned. */
export function MisfitBanner() {
  const { id, steps, version } = useDataset();
  const open = usePanelOpen();
  const switching = useSwitching();
  const index = steps.findIndex(({ state }) => state === 'misfit');
  const step = steps[index];
  const countWaiting = steps.filter(({ state }) => state === 'waiting').length;
  if (!step && countWaiting === 0) return null;
  // An earlier release did not run a dataset's fixes on a new delivery.
  if (!step)
    return (
      <Banner tone="fair" icon={CircleAlert} role="alert" onClickCapture={ignoreRepeatedClick}>
        <p>{counted(countWaiting, 'step has', 'steps have')} not run on this delivery yet.</p>
        <Button variant="filled" onClick={() => switchDelivery(id, version.deliveryId)}>
          Run the steps
        </Button>
      </Banner>
    );
  return (
    <Banner tone="poor" icon={CircleAlert} role="alert" onClickCapture={ignoreRepeatedClick}>
      <p>
        <strong>
          Step {index + 1} does not fit this delivery: {shorten(step.sentence, 100)}.
        </strong>{' '}
        {shorten(step.cause ?? '', 200)} The table is shown without it
        {countWaiting > 0 && ` and the ${counted(countWaiting, 'step')} after it`}.
      </p>
      {!open && <Button onClick={() => setPanelOpen(true)}>Show the steps</Button>}
      <Button
        variant="filled"
        title="Switch the step off, for later deliveries too"
        loading={switching[step.id] !== undefined}
        onClick={() => void switchStep(id, step.id, false).then(focusSteps)}
      >
        Leave it out
      </Button>
    </Banner>
  );
}
