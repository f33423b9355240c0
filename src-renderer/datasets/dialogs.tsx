import { TextInput } from '@mantine/core';
import type { Dataset } from '@shared/datasets/dataset';
import { useState } from 'react';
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

export function DeleteDialog({ dataset, onClose }: Props) {
  const remove = () => call('datasets.delete', { datasetId: dataset.id });
  return (
    <FormDialog title={`Delete ${dataset.name}?`} action="Delete" destructive onSubmit={remove} onClose={onClose}>
      <p>
        Every version of this dataset is removed from Assay, with its profile and settings. This cannot be undone. The
        file that you imported stays where it is.
      </p>
    </FormDialog>
  );
}
