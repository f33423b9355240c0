import { Button, Menu } from '@mantine/core';
import { ChevronDown, Files, ListPlus, Play, ScrollText } from 'lucide-react';
import { useState } from 'react';
import { notifyFailure } from '../components/notify';
import { useDataset } from '../datasets/context';
import { chooseRecipeFor } from '../recipes/actions';
import { runChecks, useChecking } from '../state/analyses';
import { changeView, showChecks } from '../state/views';
import { CleanseDialog } from './CleanseDialog';
import type { Line } from './lines';
import { cleanses } from './results';
import { SuggestButton } from '../inference/SuggestButton';

interface Props {
  active: Line[];
  /** The latest run is of the checks as they now are. */
  current: boolean;
  onAdd: (datasetId: string | null) => void;
}

export function CheckActions({ active, current, onAdd }: Props) {
  const { id } = useDataset();
  const [cleansing, setCleansing] = useState(false);
  const running = useChecking(id);
  const cleansers = active.flatMap(({ found }) => (found && cleanses(found) ? found : []));

  function run() {
    setCleansing(false);
    showChecks(id);
    runChecks(id).catch(notifyFailure);
  }

  /** What will change is known only from a run of the checks as they now are. */
  async function proposeCleansing() {
    changeView(id, { openRun: null });
    if (!current) await runChecks(id);
    setCleansing(true);
  }

  return (
    <>
      {cleansers.length > 0 && (
        <Button variant="default" disabled={running} onClick={() => void proposeCleansing().catch(notifyFailure)}>
          Apply cleansed values…
        </Button>
      )}
      <SuggestButton />
      <Menu position="bottom-end" returnFocus={false}>
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={14} />}>
            Add
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<ListPlus size={14} />} onClick={() => onAdd(id)}>
            A check of this dataset…
          </Menu.Item>
          <Menu.Item leftSection={<Files size={14} />} onClick={() => onAdd(null)}>
            A rule for every import…
          </Menu.Item>
          <Menu.Item leftSection={<ScrollText size={14} />} onClick={() => chooseRecipeFor(id)}>
            The checks of a recipe…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Button leftSection={<Play size={14} />} loading={running} disabled={active.length === 0} onClick={run}>
        Run checks
      </Button>
      {cleansing && current && <CleanseDialog cleansers={cleansers} onClose={() => setCleansing(false)} />}
    </>
  );
}
