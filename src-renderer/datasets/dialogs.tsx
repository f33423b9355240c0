import { TextInput } from '@mantine/core';
import type { Dataset } from '@shared/datasets/dataset';
import { useState } from 'react';
import { askToConfirm } from '../components/Confirmation';
import { FormDialog } from '../components/FormDialog';
import { SourceFields } from '../import/SourceFields';
import { call } from '../transport';

interface Props {
  dataset: Dataset;
  onClose: () => void;
}

export function RenameDialog({ dataset, onClose }: Props) {
  const [name, setName] = useState(dataset.name);
  const rename = () => call('datasets.update', { datasetId: dataset.id, name });
  return (
    <FormDialog title="Rename dataset" action="Rename" disabled={!name.trim()} onSubmit={rename} onClose={onClose}>
      <TextInput
        label="Name"
        data-autofocus
        maxLength={255}
        value={name}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

export function SourceDialog({ dataset, onClose }: Props) {
  const [source, setSource] = useState(dataset.source);
  const save = () => call('datasets.update', { datasetId: dataset.id, source });
  return (
    <FormDialog title="Source details" action="Save" onSubmit={save} onClose={onClose}>
      <SourceFields source={source} onChange={setSource} />
    </FormDialog>
  );
}

export const askToDelete = ({ id, name }: Dataset): void =>
  askToConfirm({
    title: `Delete ${name}?`,
    message:
      'Every delivery of this dataset is removed from Assay, with its steps and settings. This cannot be undone. The file that you imported stays where it is.',
    onConfirm: () => call('datasets.delete', { datasetId: id }),
  });
