import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { isTaken } from '../wording';

interface Props extends Omit<TextInputProps, 'onChange' | 'name'> {
  name: string;
  /** The names in use, which may include this one. */
  taken: string[];
  /** What the name must start with. */
  prefix?: string;
  onRename: (name: string) => void;
}

/** Reports only valid names. An invalid one is reverted when the field loses the focus. */
export function NameField({ name, taken, prefix = '', onRename, ...field }: Props) {
  const [typing, setTyping] = useState<{ text: string; before: string } | null>(null);
  function faultIn(text: string) {
    if (!text.startsWith(prefix)) return `Start with ${prefix}`;
    if (text === prefix) return 'Type a name.';
    return text.toLowerCase() !== name.toLowerCase() && isTaken(text, taken) ? 'This name is taken.' : undefined;
  }
  const fault = typing && faultIn(typing.text.trim());
  return (
    <TextInput
      {...field}
      maxLength={200}
      value={typing?.text ?? name}
      error={fault}
      onChange={({ currentTarget: { value } }) => {
        setTyping({ text: value, before: typing?.before ?? name });
        if (!faultIn(value.trim())) onRename(value.trim());
      }}
      onBlur={() => {
        if (fault) onRename(typing.before);
        setTyping(null);
      }}
    />
  );
}
