import { ActionIcon, Loader, Switch } from '@mantine/core';
import type { DatasetStep } from '@shared/steps/step';
import { CircleAlert, Trash2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { askToConfirm } from '../components/Confirmation';
import { useDataset } from '../datasets/context';
import { removeSteps, switchStep, useSwitching } from './actions';
import { focusSteps } from './panel-state';
import classes from './steps.module.css';
import { describeState, describeUnmatched } from './wording';

export function StepItem({ step, number, onView }: { step: DatasetStep; number: number; onView: () => void }) {
  const { id: datasetId, steps, misfit } = useDataset();
  const { id, sentence, enabled, state, effect } = step;
  const switchingTo = useSwitching((switching) => switching[id]);

  // A long list shows the step that needs attention, or else the newest.
  const item = useRef<HTMLLIElement>(null);
  const leads = id === (misfit?.stepId ?? steps.at(-1)?.id);
  useEffect(() => {
    if (leads && !item.current?.parentElement?.contains(document.activeElement))
      item.current?.scrollIntoView({ block: 'nearest' });
  }, [leads]);

  const askToRemove = () =>
    askToConfirm({
      title: `Remove step ${number}?`,
      action: 'Remove',
      message: `“${sentence}” is taken out, and the other steps run again without it. To keep it for later, switch it off instead.`,
      onConfirm: () => removeSteps(datasetId, [id]).then(() => setTimeout(focusSteps)),
    });

  return (
    <li ref={item} className={classes.step} data-state={state} aria-busy={switchingTo !== undefined}>
      <span className={classes.number}>{switchingTo === undefined ? number : <Loader size={11} color="gray" />}</span>
      <button type="button" className={classes.sentence} title={sentence} data-control="view" onClick={onView}>
        {sentence}
      </button>
      <Switch
        aria-label={`Run step ${number}`}
        data-control="switch"
        checked={switchingTo ?? enabled}
        onChange={() => void switchStep(datasetId, id, !enabled)}
      />
      <ActionIcon size={22} aria-label={`Remove step ${number}`} data-control="remove" onClick={askToRemove}>
        <Trash2 />
      </ActionIcon>
      <p className={classes.state}>
        {state === 'misfit' && <CircleAlert size={12} />} {describeState(step, misfit)}
      </p>
      {effect && effect.countUnmatched > 0 && (
        <p className={classes.unmatched}>{describeUnmatched(effect.countUnmatched)}</p>
      )}
    </li>
  );
}
