import { NativeSelect, type NativeSelectProps } from '@mantine/core';

interface Props<Value> extends Omit<NativeSelectProps, 'value' | 'onChange'> {
  value: Value;
  /** The label of each value, in place of `data`. */
  options?: Record<string, string>;
  onChange: (value: Value) => void;
}

export const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

/** A native select that gives its value, and not an event. */
export const Select = <Value extends string>({ options = {}, onChange, ...props }: Props<Value>) => (
  <NativeSelect
    data={optionsOf(options)}
    {...props}
    onChange={(event) => onChange(event.currentTarget.value as Value)}
  />
);
