import { Modal } from '@mantine/core';
import { useDataset } from '../dataset/context';
import { changeView, useView } from '../state/views';
import classes from './duplicates.module.css';
import { ExactDuplicates } from './ExactDuplicates';

export function DuplicatesDialog() {
  const { id } = useDataset();
  if (!useView(id).duplicatesOpen) return null;
  return (
    <Modal opened size={900} title="Exact duplicates" onClose={() => changeView(id, { duplicatesOpen: false })}>
      <div className={classes.host}>
        <ExactDuplicates />
      </div>
    </Modal>
  );
}
