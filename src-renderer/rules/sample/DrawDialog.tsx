import { AssayError } from '@shared/errors';
import type { RowFilter } from '@shared/rows/rows';
import { useState } from 'react';
import { FormDialog } from '../../components/FormDialog';
import { Select } from '../../components/Select';
import { useAnswer } from '../../state/answers';
import { homeAmong } from '../../state/navigation';
import { useDatasets } from '../../state/workspace';
import { call } from '../../transport';
import { looseName, requireRoom } from './paste';
import { labelOf, mostRows, textIn, type Cells, type Field, type Part, type Sheet } from './sheet';

interface Props {
  part: Part;
  fields: Field[];
  sheet: Sheet;
  onChange: (sheet: Sheet) => void;
  onClose: () => void;
}

export function DrawDialog({ part, fields, sheet, onChange, onClose }: Props) {
  const datasets = useDatasets();
  const [datasetId, setDatasetId] = useState(sheet.like?.datasetId ?? homeAmong(datasets).id ?? '');
  const [chosen, setChosen] = useState<Cells>(sheet.like?.columns ?? {});
  const [count, setCount] = useState('10');
  const { value, failure, stale } = useAnswer('datasets.get', { datasetId });

  const names = (!stale && value?.profile.variables.map(({ name }) => name)) || [];
  const columnOf = (field: string) =>
    names.includes(textIn(chosen, field))
      ? names.indexOf(textIn(chosen, field))
      : names.findIndex((name) => looseName(name) === looseName(field));

  async function read(limit: number, filters: RowFilter[] = []): Promise<Cells[]> {
    const { rows } = await call('rows.page', { datasetId, query: { filters }, offset: 0, limit });
    return rows.map(({ cells }) => Object.fromEntries(fields.map(({ name }) => [name, cells[columnOf(name)]!])));
  }

  async function drawRecords() {
    const inputs = fields.filter(({ isKey }) => !isKey);
    const columns = Object.fromEntries(inputs.map(({ name }) => [name, names[columnOf(name)]!]));
    onChange({ ...sheet, records: await read(Number(count)), expected: [], like: { datasetId, columns } });
  }

  /** All of each key's rows or none, since a sum over some of them would mislead. */
  async function drawJoined() {
    const { parentKey, joinedKey } = sheet.join!;
    const joinedRecords: Cells[] = [];
    for (const text of new Set(sheet.records.map((cells) => textIn(cells, parentKey)).filter(Boolean))) {
      joinedRecords.push(...(await read(mostRows + 1, [{ kind: 'text', column: columnOf(joinedKey), text }])));
      requireRoom(joinedRecords);
    }
    if (joinedRecords.length === 0) throw new AssayError('not_found', 'No row there has the key of a sample row.');
    onChange({ ...sheet, joinedRecords });
  }

  return (
    <FormDialog
      title="Draw rows from a dataset"
      action="Draw rows"
      disabled={fields.some(({ name }) => columnOf(name) < 0)}
      onSubmit={part === 'records' ? drawRecords : drawJoined}
      onClose={onClose}
    >
      <Select
        label="Dataset"
        data-autofocus
        data={datasets.map(({ id, name }) => ({ value: id, label: name }))}
        value={datasetId}
        error={failure?.message}
        onChange={setDatasetId}
      />
      {fields.map((field) => (
        <Select
          key={field.name}
          label={`Column for ${field.isKey ? 'the key' : labelOf(field)}`}
          data={[{ value: '', label: 'Choose a column', disabled: true }, ...names]}
          value={names[columnOf(field.name)] ?? ''}
          onChange={(value) => setChosen({ ...chosen, [field.name]: value })}
        />
      ))}
      {part === 'records' && (
        <Select
          label="Rows"
          data={['10', '25', '100'].map((value) => ({ value, label: `The first ${value}` }))}
          value={count}
          onChange={setCount}
        />
      )}
      <p className="muted">
        {part === 'records'
          ? 'They replace the sample rows. Saved examples stay as they are.'
          : 'The rows whose key is written as that of a sample row replace the joined rows.'}
      </p>
    </FormDialog>
  );
}
