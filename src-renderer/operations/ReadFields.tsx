import { Input, MultiSelect, TextInput } from '@mantine/core';
import type { OperationSettings } from '@shared/operations/operation';
import { counted } from '@shared/wording';
import { useState } from 'react';
import { FieldRow } from '../components/FormDialog';
import { Segments } from '../components/Segments';
import { useAnswer } from '../state/answers';
import { tagsOf, useDatasetsOf } from '../datastores/datasets';
import classes from './operations.module.css';

interface Props {
  settings: OperationSettings;
  onChange: (change: Partial<OperationSettings>) => void;
}

export function ScopeFields({ settings: { datastoreId, tables, tags }, onChange }: Props) {
  const [scope, setScope] = useState(tables.length > 0 ? 'Chosen' : tags.length > 0 ? 'Tagged' : 'All');
  const known = tagsOf(useDatasetsOf(datastoreId));
  const listed = useAnswer('datastores.tables', { datastoreId }).value?.map(({ name }) => name) ?? [];
  const picker = (label: string, offered: string[], chosen: string[], onPick: (chosen: string[]) => void) => (
    <MultiSelect
      // With nothing picked, the run would be of everything.
      ref={(input) => input?.setCustomValidity(tables.length + tags.length === 0 ? 'Choose at least one.' : '')}
      aria-label={label}
      placeholder={label}
      searchable
      limit={100}
      nothingFoundMessage={offered.length === 0 ? 'There are none yet' : 'No match'}
      classNames={{ pillsList: classes.pills }}
      data={[...new Set([...chosen, ...offered])]}
      value={chosen}
      onChange={onPick}
    />
  );
  return (
    <>
      <Segments
        isField
        label="Datasets"
        options={{ All: 'All', Chosen: 'Chosen', Tagged: 'Tagged' }}
        value={scope}
        onChange={(chosen) => {
          setScope(chosen);
          onChange({ tables: [], tags: [] });
        }}
      />
      {scope === 'Chosen' && picker('Choose datasets', listed, tables, (tables) => onChange({ tables }))}
      {(scope === 'Tagged' || tags.length > 0) && picker('Choose tags', known, tags, (tags) => onChange({ tags }))}
    </>
  );
}

const numberIn = ({ value, valueAsNumber }: HTMLInputElement) => (value === '' ? null : valueAsNumber);

/** A time that names no zone is in UTC. */
const inUtc = (time: string) => new Date(/T[\d:.]+$/.test(time) ? `${time}Z` : time).toISOString().slice(0, 19);

export function RowFields({ settings, onChange }: Props) {
  const incremental = useDatasetsOf(settings.datastoreId).filter(
    ({ incrementalColumn }) => incrementalColumn !== null,
  ).length;
  return (
    <>
      <TextInput
        type="number"
        min={1}
        label="Record limit"
        description="The most rows to read of each dataset."
        placeholder="All rows"
        defaultValue={settings.recordLimit ?? ''}
        onChange={(event) => onChange({ recordLimit: numberIn(event.currentTarget) })}
      />
      <Input.Wrapper
        label="Starting threshold"
        labelElement="div"
        description={`Only later rows are read, by a dataset’s incremental column. ${
          incremental === 0 ? 'No dataset has one yet.' : `${counted(incremental, 'dataset has', 'datasets have')} one.`
        }`}
      />
      <FieldRow mt={-8}>
        <TextInput
          flex={2}
          type="datetime-local"
          step={1}
          label="After time (UTC)"
          defaultValue={settings.greaterThanTime ? inUtc(settings.greaterThanTime) : ''}
          onChange={({ currentTarget: { value } }) =>
            onChange({ greaterThanTime: value ? `${value.padEnd(19, ':00')}Z` : null })
          }
        />
        <TextInput
          flex={1}
          inputMode="decimal"
          pattern="\s*-?\d+(\.\d+)?\s*"
          title="A number, such as 1200"
          label="After batch"
          defaultValue={settings.greaterThanBatch ?? ''}
          onChange={(event) => onChange({ greaterThanBatch: event.currentTarget.value.trim() || null })}
        />
      </FieldRow>
    </>
  );
}
