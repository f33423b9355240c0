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
      leftSection={<Search />}
      rightSection={text && <CloseButton size="sm" aria-label="Clear the search" onClick={() => onChange('')} />}
      value={text}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

/** Whether each word of a search is somewhere in the texts, in any case. An empty search matches all. */
export function matches(search: string, ...texts: string[]): boolean {
  const text = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
