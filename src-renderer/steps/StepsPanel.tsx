import { Button, CloseButton } from '@mantine/core';
import type { Version } from '@shared/datasets/dataset';
import { counted, formatScore } from '@shared/wording';
import { ListOrdered } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import { moveFocus } from '../components/focus';
import { EmptyNotice } from '../components/Notice';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { useDataset } from '../datasets/context';
import { saveRecipe } from '../export/saving';
import { chooseRecipeFor } from '../recipes/actions';
import { changeView } from '../state/views';
import { panelId, setPanelOpen, usePanelOpen } from './panel-state';
import { StepDialog } from './StepDialog';
import { StepItem } from './StepItem';
import classes from './steps.module.css';

const describeTable = ({ countRows, profileScore }: Version) =>
  counted(countRows, 'row') + (profileScore === null ? '' : ` · profile score ${formatScore(profileScore)}`);

/** The arrow keys, Home and End go to the same control of another step, and Escape closes the panel. */
function handleKey(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === 'Escape') return setPanelOpen(false);
  const { control = 'view' } = (event.target as HTMLElement).dataset;
  moveFocus(event, { ArrowDown: 1, ArrowUp: -1, End: Infinity, Home: -Infinity }, `[data-control=${control}]`);
}

export function StepsPanel() {
  const dataset = useDataset();
  const { id, steps, version, versions } = dataset;
  const [viewedId, setViewedId] = useState<string>();
  if (!usePanelOpen()) return null;
  const delivery = versions.find((other) => other.id === version.deliveryId)!;
  const viewed = steps.find((step) => step.id === viewedId);

  return (
    <>
      <section
        id={panelId}
        className={classes.panel}
        aria-label="Steps"
        tabIndex={-1}
        onKeyDown={handleKey}
        onClickCapture={ignoreRepeatedClick}
      >
        <header>
          <div>
            <h2 className="truncate" title={delivery.label}>
              {delivery.label}
            </h2>
            <p className="small">{describeTable(delivery)}</p>
          </div>
          <CloseButton size="sm" aria-label="Close the steps" onClick={() => setPanelOpen(false)} />
        </header>
        {steps.length === 0 ? (
          <EmptyNotice
            icon={ListOrdered}
            title="No steps yet"
            message="Fix a finding, remove duplicates or apply cleansed values, and it is listed here. The steps run again on each new delivery."
          >
            <Button variant="filled" onClick={() => changeView(id, { tab: 'problems', problemSection: 'findings' })}>
              Find what to fix
            </Button>
            <Button onClick={() => chooseRecipeFor(id)}>Apply a recipe…</Button>
          </EmptyNotice>
        ) : (
          <>
            <ol>
              {steps.map((step, index) => (
                <StepItem key={step.id} step={step} number={index + 1} onView={() => setViewedId(step.id)} />
              ))}
            </ol>
            <footer>
              <h2>
                {steps.some(({ state }) => state === 'misfit' || state === 'waiting') ? 'Result so far' : 'Result'}
              </h2>
              <p className="small" role="status">
                {describeTable(version)}
              </p>
              <Button fullWidth mt={8} onClick={() => saveRecipe(dataset)}>
                Save as a recipe…
              </Button>
            </footer>
          </>
        )}
      </section>
      {viewed && <StepDialog step={viewed} onClose={() => setViewedId(undefined)} />}
    </>
  );
}
