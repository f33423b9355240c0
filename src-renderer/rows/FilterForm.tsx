import { Button, Divider, Group, Stack, TextInput } from '@mantine/core';
import { toFailure } from '@shared/errors';
import type { Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { formatCount, formatValue } from '@shared/wording';
import { useState } from 'react';
import { FailureCallout } from '../components/Banner';
import { CellText } from '../components/CellText';
import { Select } from '../components/Select';
import { useDataset } from '../datasets/context';
import { typeTraits } from '../columns/column-types';
import { boundFrom } from './bounds';
import classes from './rows.module.css';

interface Props {
  variable: Variable;
  column: number;
  onAdd: (filter: RowFilter) => void;
}

const conditions = { range: 'Is between', contains: 'Contains', text: 'Is exactly' };
type Condition = keyof typeof conditions;

export function FilterForm(props: Props) {
  const { variable, column, onAdd } = props;
  const choice = (text: string, filter: RowFilter, count?: number) => (
    <button
      key={JSON.stringify(filter)}
      type="button"
      className={classes.choice}
      disabled={count === 0}
      onClick={() => onAdd(filter)}
    >
      <CellText text={text} />
      {count !== undefined && <span className="muted figure">{formatCount(count)}</span>}
    </button>
  );
  const common = variable.topValues.filter(({ count }) => count > 1).slice(0, 5);

  return (
    <>
      <ConditionForm {...props} />
      <Divider mt={12} mb={6} color="var(--line)" />
      {choice('Valid', { kind: 'valid', column }, variable.countValid)}
      {choice('Mismatched', { kind: 'mismatched', column }, variable.countMismatched)}
      {choice('Missing', { kind: 'missing', column }, variable.countMissing)}
      {choice('Occurs once', { kind: 'unique', column }, variable.countUnique)}
      {variable.countDistinct > variable.countUnique && choice('Occurs more than once', { kind: 'repeated', column })}
      {common.length > 0 && <Divider my={6} color="var(--line)" label="Top values" labelPosition="left" />}
      {common.map(({ value, count }) =>
        choice(formatValue(value, variable.type), { kind: 'equals', column, value }, count),
      )}
    </>
  );
}

function ConditionForm({ variable: { type }, column, onAdd }: Props) {
  const { id: datasetId } = useDataset();
  const { family } = typeTraits[type];
  const offered: Condition[] = family === 'other' ? ['contains', 'text'] : ['range', 'contains', 'text'];
  const [kind, setKind] = useState(offered[0]!);
  const [typed, setTyped] = useState({ text: '', min: '', max: '' });
  const [refusal, setRefusal] = useState<string>();
  const field = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
      setTyped({ ...typed, [name]: currentTarget.value });
      setRefusal(undefined);
    },
  });

  async function submit() {
    if (kind !== 'range') return onAdd({ kind, column, text: typed.text });
    const bound = (end: 'min' | 'max') => boundFrom({ datasetId, column, type }, typed[end], end);
    try {
      onAdd({ kind, column, min: await bound('min'), max: await bound('max') });
    } catch (error) {
      setRefusal(toFailure(error).message);
    }
  }

  const placeholder = family === 'time' ? 'YYYY-MM-DD' : 'Any';
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <Stack gap={8}>
        <Select
          aria-label="Condition"
          data={offered.map((value) => ({ value, label: conditions[value] }))}
          value={kind}
          onChange={setKind}
        />
        {kind === 'range' ? (
          <Group gap={8} grow>
            <TextInput label="From" placeholder={placeholder} data-autofocus {...field('min')} />
            <TextInput label="To" placeholder={placeholder} {...field('max')} />
          </Group>
        ) : (
          <TextInput aria-label="Text" placeholder="Text" data-autofocus {...field('text')} />
        )}
        <FailureCallout message={refusal} />
        <Button
          variant="filled"
          type="submit"
          disabled={kind === 'range' ? !(typed.min + typed.max).trim() : !typed.text}
        >
          Apply
        </Button>
      </Stack>
    </form>
  );
}
