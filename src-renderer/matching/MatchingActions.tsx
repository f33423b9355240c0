import { matchingLimits, type Matching } from '@shared/matching/matching';
import { useState } from 'react';
import { DialogButton } from '../components/DialogButton';
import { FormDialog } from '../components/FormDialog';
import { ColumnsSelect } from '../datasets/ColumnsSelect';
import { useDataset } from '../datasets/context';
import type { Computed } from '../state/runs';
import { call } from '../transport';
import { LearntDialog } from './LearntDialog';

type Props = Pick<Computed<Matching>, 'restart'> & { matching: Matching | undefined };

export function MatchingActions({ matching, restart }: Props) {
  return (
    <>
      <DialogButton
        ml="auto"
        disabled={!matching}
        dialog={(close) => matching && <LearntDialog matching={matching} onClose={close} />}
      >
        What was learnt
      </DialogButton>
      <DialogButton dialog={(close) => <ColumnsDialog matching={matching} restart={restart} onClose={close} />}>
        Choose columns…
      </DialogButton>
    </>
  );
}

function ColumnsDialog({ matching, restart, onClose }: Props & { onClose: () => void }) {
  const { id: datasetId } = useDataset();
  const [chosen, setChosen] = useState(matching?.columns.map(({ column }) => column) ?? []);
  const columns = chosen.length > 0 ? chosen : undefined;
  const search = () => Promise.resolve(restart(() => call('matching.find', { datasetId, columns })));
  return (
    <FormDialog size={560} title="Choose columns" action="Search again" onSubmit={search} onClose={onClose}>
      <ColumnsSelect
        label="Columns to compare"
        description="Those that say who or what a row is about. With none, Assay chooses."
        placeholder="Chosen by Assay"
        maxValues={matchingLimits.columns}
        comboboxProps={{ position: 'top' }}
        value={chosen}
        onChange={setChosen}
      />
    </FormDialog>
  );
}
