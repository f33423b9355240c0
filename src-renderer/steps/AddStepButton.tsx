import { Button } from '@mantine/core';
import type { Job } from '@shared/activity/job';
import { useState, type ReactNode } from 'react';
import { notifyFailure } from '../components/notify';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { useDataset } from '../datasets/context';
import { addSteps } from './actions';

interface Props {
  /** Calls a procedure that adds a step. */
  start: () => Promise<Job>;
  onAdded?: () => void;
  disabled?: boolean;
  children: ReactNode;
}

export function AddStepButton({ start, onAdded, ...button }: Props) {
  const { id } = useDataset();
  const [busy, setBusy] = useState(false);
  function add() {
    setBusy(true);
    void addSteps(id, start())
      .then(onAdded, (error: unknown) => notifyFailure(error, 'The step could not be added'))
      .finally(() => setBusy(false));
  }
  return <Button variant="filled" loading={busy} onClickCapture={ignoreRepeatedClick} onClick={add} {...button} />;
}
