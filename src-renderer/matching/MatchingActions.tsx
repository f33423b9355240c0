import { Button, MultiSelect } from '@mantine/core';
import { matchingLimits, type Matching } from '@shared/matching/matching';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { useDataset } from '../datasets/context';
import { call } from '../transport';
import { LearntDialog } from './LearntDialog';
import { restart } from './state';

export function MatchingActions({ matching }: { matching: Matching | undefined }) {
  const [dialog, setDialog] = useState<'learnt' | 'columns' | null>(null);
  const close = () => setDialog(null);
  return (
    <>
      <Button variant="default" ml="auto" disabled={!matching} onClick={() => setDialog('learnt')}>
        What was learnt
      </Button>
      <Button variant="default" onClick={() => setDialog('columns')}>
        Choose columns…
      </Button>
      {dialog === 'learnt' && matching && <LearntDialog matching={matching} onClose={close} />}
      {dialog === 'columns' && <ColumnsDialog matching={matching} onClose={close} />}
    </>
  );
}

function ColumnsDialog({ matching, onClose }: { matching: Matching | undefined; onClose: () => void }) {
  const dataset = useDataset();
  const [chosen, setChosen] = useState(matching?.columns.map(({ column }) => String(column)) ?? []);
  const columns = chosen.length > 0 ? chosen.map(Number) : undefined;
  const search = () => Promise.resolve(restart(dataset, (datasetId) => call('matching.find', { datasetId, columns })));
  return (
    <FormDialog size={560} title="Choose columns" action="Search again" onSubmit={search} onClose={onClose}>
      <MultiSelect
        size="xs"
        label="Columns to compare"
        description="Those that say who or what a row is about. With none, Assay chooses."
        placeholder={columns ? undefined : 'Chosen by Assay'}
        searchable
        clearable
        limit={100}
        maxValues={matchingLimits.columns}
        comboboxProps={{ position: 'top' }}
        data={dataset.profile.variables.map(({ name }, column) => ({ value: String(column), label: name }))}
        value={chosen}
        onChange={setChosen}
      />
    </FormDialog>
  );
}
