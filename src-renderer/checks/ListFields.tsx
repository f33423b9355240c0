import { Textarea } from '@mantine/core';
import classes from './dialog.module.css';
import { RowsField } from './RowsField';

interface Props<Value> {
  label: string;
  initial: unknown;
  /** Undefined when nothing is left. */
  onChange: (value: Value | undefined) => void;
}

export function ListField({ label, initial, onChange }: Props<string[]>) {
  return (
    <Textarea
      className={classes.wide}
      rows={5}
      label={label}
      description="One on each line. Case and spaces count."
      defaultValue={[initial ?? []].flat().map(String).join('\n')}
      onChange={(event) => {
        const lines = event.currentTarget.value.split('\n').filter(Boolean);
        onChange(lines.length > 0 ? lines : undefined);
      }}
    />
  );
}

export function PairsField({ label, initial, onChange }: Props<Record<string, string>>) {
  return (
    <RowsField
      unique
      label={label}
      columns={['Value']}
      initial={Object.entries(initial ?? {})}
      onChange={(rows) => onChange(rows && Object.fromEntries(rows as [string, string][]))}
    />
  );
}
