import { Button } from '@mantine/core';
import { defaultLevel } from '@shared/checks/check';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { notifyFailure } from '../components/notify';
import { useDataset } from '../datasets/context';
import { completion, useHasActiveJob } from '../state/jobs';
import { changeView } from '../state/views';
import { call } from '../transport';
import { LevelField } from './LevelField';

export function SuggestButton() {
  const { id } = useDataset();
  const [open, setOpen] = useState(false);
  const [level, setLevel] = useState(defaultLevel);
  const running = useHasActiveJob(id, 'inference');

  async function suggest() {
    completion(await call('inference.run', { datasetId: id, level })).catch(notifyFailure);
    changeView(id, { checkSection: 'suggested', openRun: null });
  }

  return (
    <>
      <Button variant="default" loading={running} onClick={() => setOpen(true)}>
        Suggest…
      </Button>
      {open && (
        <FormDialog
          title="Suggest checks"
          action="Suggest"
          size={580}
          onSubmit={suggest}
          onClose={() => setOpen(false)}
        >
          <LevelField level={level} onChange={setLevel} />
          <p className="muted">
            Active checks stay as they are. Where this version calls for other limits, the change is suggested, with the
            old and the new.
          </p>
        </FormDialog>
      )}
    </>
  );
}
