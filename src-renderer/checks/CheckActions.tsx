import { Button } from '@mantine/core';
import { ChevronDown, Files, ListPlus, Play, ScrollText } from 'lucide-react';
import { useState } from 'react';
import { DropdownMenu } from '../components/Menus';
import { notifyFailure } from '../components/notify';
import { useDataset } from '../datasets/context';
import { chooseRecipeFor } from '../recipes/actions';
import { useRuleCatalog } from '../rules/catalog';
import { runChecks, useChecking } from './analyses';
import { changeView, showChecks } from '../state/views';
import { CleanseDialog } from './CleanseDialog';
import type { Line } from './lines';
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
  // The catalog also knows a cleanser that could not run, whose result has no outputs.
  const withOutputs = new Set(useRuleCatalog()?.flatMap(({ name, outputs }) => (outputs.length > 0 ? name : [])));
  const cleansers = active.flatMap(({ spec, found }) => (found && withOutputs.has(spec.rule) ? found : []));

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
    <div className="line" style={{ marginLeft: 'auto' }}>
      {cleansers.length > 0 && (
        <Button disabled={running} onClick={() => void proposeCleansing().catch(notifyFailure)}>
          Apply cleansed values…
        </Button>
      )}
      <SuggestButton />
      <DropdownMenu
        items={[
          { label: 'A check of this dataset…', icon: ListPlus, onClick: () => onAdd(id) },
          { label: 'A rule for every import…', icon: Files, onClick: () => onAdd(null) },
          { label: 'The checks of a recipe…', icon: ScrollText, onClick: () => chooseRecipeFor(id) },
        ]}
      >
        <Button rightSection={<ChevronDown />}>Add</Button>
      </DropdownMenu>
      <Button variant="filled" leftSection={<Play />} loading={running} disabled={active.length === 0} onClick={run}>
        Run checks
      </Button>
      {cleansing && current && <CleanseDialog cleansers={cleansers} onClose={() => setCleansing(false)} />}
    </div>
  );
}
