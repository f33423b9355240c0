import { Checkbox, Tooltip } from '@mantine/core';
import { charSets, type FileOptions } from '@shared/export/export';
import { optionsOf, Select } from '../components/Select';
import { definitions } from '../wording/definitions';
import { formats } from './saving';

const delimiters: Record<FileOptions['delimiter'], string> = {
  ',': 'Comma',
  ';': 'Semicolon',
  '\t': 'Tab',
  '|': 'Bar',
  ' ': 'Space',
};

const quoteModes: Record<FileOptions['quoteMode'], string> = { MINIMAL: 'Where needed', ALL: 'Every cell' };

export function OptionFields({
  options,
  onChange,
}: {
  options: FileOptions;
  onChange: (options: FileOptions) => void;
}) {
  const select = (
    name: Exclude<keyof FileOptions, 'guardFormulas'>,
    label: string,
    data: ReturnType<typeof optionsOf> | string[],
  ) => (
    <Select
      label={label}
      data={data}
      value={options[name]}
      onChange={(value) => onChange({ ...options, [name]: value })}
    />
  );
  return (
    <>
      {select(
        'format',
        'Format',
        Object.entries(formats).map(([value, { name }]) => ({ value, label: name })),
      )}
      {options.format === 'csv' && (
        <>
          {select('charSet', 'Encoding', [...charSets])}
          {select('delimiter', 'Delimiter', optionsOf(delimiters))}
          {select('quoteMode', 'Quotes', optionsOf(quoteModes))}
          <Tooltip label={definitions.guard} refProp="rootRef">
            <Checkbox
              py={7}
              label="Guard formulas"
              checked={options.guardFormulas}
              onChange={(event) => onChange({ ...options, guardFormulas: event.currentTarget.checked })}
            />
          </Tooltip>
        </>
      )}
    </>
  );
}
