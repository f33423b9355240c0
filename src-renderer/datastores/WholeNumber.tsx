import { TextInput } from '@mantine/core';

interface Props {
  label: string;
  min?: number;
  max: number;
  value: number;
  onChange: (value: number) => void;
}

/** What is typed stays as it is, and the form refuses it until it is in range. */
export function WholeNumber({ label, min = 1, max, value, onChange }: Props) {
  return (
    <TextInput
      {...{ label, min, max }}
      type="number"
      w={96}
      required
      defaultValue={value}
      onChange={({ currentTarget }) => currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)}
    />
  );
}
