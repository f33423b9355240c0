import { MultiSelect, type MultiSelectProps } from '@mantine/core';
import { useDataset } from './context';

type Props = MultiSelectProps<number> & { value: number[] };

/** Chooses columns of the open dataset, by index. The placeholder says what choosing none means. */
export function ColumnsSelect({ placeholder, ...props }: Props) {
  const { variables } = useDataset().profile;
  return (
    <MultiSelect
      size="xs"
      placeholder={props.value.length > 0 ? undefined : placeholder}
      searchable
      clearable
      limit={100}
      data={variables.map(({ name }, column) => ({ value: column, label: name }))}
      {...props}
    />
  );
}
