import { CircleAlert, ListOrdered } from 'lucide-react';
import { withCount } from '../components/Labels';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { useDataset } from '../datasets/context';
import { buttonId, setPanelOpen, usePanelOpen } from './panel-state';
import classes from './steps.module.css';

export function StepsButton() {
  const { steps, misfit } = useDataset();
  const open = usePanelOpen();
  return (
    <button
      type="button"
      id={buttonId}
      className={classes.button}
      aria-expanded={open}
      onClickCapture={ignoreRepeatedClick}
      onClick={() => setPanelOpen(!open)}
    >
      {misfit ? <CircleAlert size={15} color="var(--mismatched)" /> : <ListOrdered size={15} />}
      {withCount('Steps', steps.length)}
    </button>
  );
}
