import { TagsInput } from '@mantine/core';
import type { Dataset } from '@shared/datasets/dataset';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { Select } from '../components/Select';
import { useAnswer } from '../state/answers';
import { useDatasets } from '../state/workspace';
import { call } from '../transport';
import { typeTraits } from '../columns/column-types';
import { tagsOf } from './datasets';

export function TagsDialog({ dataset, onClose }: { dataset: Dataset; onClose: () => void }) {
  const { id: datasetId, incrementalColumn: saved } = dataset;
  const [tags, setTags] = useState(dataset.tags);
  const [column, setColumn] = useState(saved);
  const known = tagsOf(useDatasets());
  const variables = useAnswer('datasets.get', { datasetId }).value?.profile.variables ?? [];
  const ordered = variables.filter(({ type }) => typeTraits[type].family !== 'other').map(({ name }) => name);
  const save = () =>
    call('datasets.update', { datasetId, tags, incrementalColumn: column === saved ? undefined : column });
  return (
    <FormDialog title={dataset.name} action="Save" onSubmit={save} onClose={onClose}>
      {dataset.datastoreId !== null && (
        <Select
          label="Incremental column"
          description="The times or batch numbers that a run’s starting threshold is compared with."
          data={[{ value: '', label: 'None' }, ...new Set([...(saved ? [saved] : []), ...ordered])]}
          value={column ?? ''}
          onChange={(value) => setColumn(value || null)}
        />
      )}
      <TagsInput
        label="Tags"
        description="A profile or a scan can take every dataset that has a tag."
        placeholder="Type a tag, then Enter"
        data-autofocus
        openOnFocus={false}
        comboboxProps={{ position: 'top' }}
        maxLength={60}
        maxTags={50}
        data={known}
        value={tags}
        onChange={setTags}
      />
    </FormDialog>
  );
}
