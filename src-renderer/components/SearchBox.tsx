import { CloseButton, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';

export function SearchBox(props: { label: string; text: string; onChange: (text: string) => void }) {
  const { label, text, onChange } = props;
  return (
    <TextInput
      type="search"
      w={230}
      flex="none"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={14} />}
      rightSection={text && <CloseButton size="sm" aria-label="Clear the search" onClick={() => onChange('')} />}
      value={text}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
