import { defaultLevel } from '@shared/checks/check';
import { useState } from 'react';
import { DialogButton } from '../components/DialogButton';
import { FormDialog } from '../components/FormDialog';
import { notifyFailure } from '../components/notify';
import { useDataset } from '../datasets/context';
import { completion, useHasActiveJob } from '../state/jobs';
import { changeView } from '../state/views';
import { call } from '../transport';
import { LevelField } from './LevelField';

export function SuggestButton() {
  const { id } = useDataset();

  const [level, setLevel] = useState(defaultLevel);
  const running = useHasActiveJob(id, 'inference');

  async function suggest() {
    completion(await call('inference.run', { datasetId: id, level })).catch(notifyFailure);
    changeView(id, { checkSection: 'suggested', openRun: null });
  }

  const dialog = (close: () => void) => (
    <FormDialog title="Suggest checks" action="Suggest" size={580} onSubmit={suggest} onClose={close}>
      <LevelField level={level} onChange={setLevel} />
      <p className="muted">
        Active checks stay as they are. Where this version calls for other limits, the change is suggested, with the old
        and the new.
      </p>
    </FormDialog>
  );
  return (
    <DialogButton loading={running} dialog={dialog}>
      Suggest…
    </DialogButton>
  );
}
