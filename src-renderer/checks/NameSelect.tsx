import { Select } from '../components/Select';

interface Props {
  label: string;
  className?: string;
  names: string[];
  value: string | undefined;
  required?: boolean;
  onChange: (name: string) => void;
}

/** Picks a column or a dataset. A name that is no longer there stays chosen, and is marked. */
export function NameSelect({ names, value = '', required = true, onChange, ...wording }: Props) {
  const absent = value !== '' && !names.includes(value) ? [{ value, label: `${value} (not found)` }] : [];
  return (
    <Select
      {...wording}
      required={required}
      data={[{ value: '', label: required ? 'Choose…' : 'Not given' }, ...absent, ...new Set(names)]}
      value={value}
      onChange={onChange}
    />
  );
}
