import { Checkbox, TextInput } from '@mantine/core';
import type { Variable } from '@shared/columns/profile';
import { cellText, type Parameter, type ParameterKind } from '@shared/rules/rule';
import { useState } from 'react';
import classes from './dialog.module.css';
import { ExpressionField } from './ExpressionField';
import { ListField, PairsField } from './ListFields';
import { NameSelect } from './NameSelect';
import { RowsField } from './RowsField';
import { namesOf } from './useVariables';

const hints: Partial<Record<ParameterKind, string>> = {
  time: '2024-12-31 or 2024-12-31 18:30',
  pattern: 'A regular expression, such as [A-Z]{2}\\d+',
};

/** Text that a double would not hold exactly, such as a long integer, stays text. */
const numberOrText = (text: string) => (String(Number(text)) === text.trim() ? Number(text) : text);

interface Props {
  parameter: Parameter;
  datasetId?: string | null;
  variables?: Variable[];
  /** Those that the check is bound to. */
  columns?: string[];
  datasetNames?: string[];
  /** Those of the dataset that another parameter names. */
  otherVariables?: Variable[];
  value: unknown;
  /** Undefined leaves the parameter to its default. */
  onChange: (value: unknown) => void;
}

export function ParameterField(props: Props) {
  const { parameter, datasetId, variables = [], datasetNames = [], otherVariables = [], value, onChange } = props;
  const { kind, label, required, default: fallback } = parameter;
  const text = cellText.safeParse(value).data ?? '';
  const [typed, setTyped] = useState(text);
  const needed = required && fallback === undefined;
  const setText = (next: string) => onChange(next === '' ? undefined : next);
  const select = (names: readonly string[]) => (
    <NameSelect
      label={label}
      names={[...names]}
      required={required || fallback !== undefined}
      value={text || String(fallback ?? '')}
      onChange={setText}
    />
  );

  switch (kind) {
    case 'boolean':
      return (
        <Checkbox
          className={classes.flag}
          label={label}
          checked={(text || String(fallback)).toLowerCase() === 'true'}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      );
    case 'choice':
      return select(parameter.choices ?? []);
    case 'column':
      return select(namesOf(variables));
    case 'dataset':
      return select(datasetNames);
    case 'datasetColumn':
      return select(namesOf(otherVariables));
    case 'list':
      return <ListField label={label} initial={value} onChange={onChange} />;
    case 'pairs':
      return <PairsField label={label} initial={value} onChange={onChange} />;
    case 'rows':
      return <RowsField label={label} columns={props.columns ?? []} initial={value} onChange={onChange} />;
    case 'expression':
      return (
        datasetId && <ExpressionField {...{ label, datasetId, variables }} orNumber value={text} onChange={setText} />
      );
    default:
      return (
        <TextInput
          className={kind === 'pattern' ? classes.wide : undefined}
          classNames={{ input: kind === 'pattern' ? 'code' : undefined }}
          label={label}
          required={needed}
          placeholder={String(fallback ?? hints[kind] ?? (needed ? '' : 'Optional'))}
          value={typed}
          onChange={({ currentTarget: { value: next } }) => {
            setTyped(next);
            if (next !== '' && (kind === 'number' || kind === 'integer')) onChange(numberOrText(next));
            else setText(next);
          }}
        />
      );
  }
}
