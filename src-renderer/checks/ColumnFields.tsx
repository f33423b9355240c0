import { Autocomplete, MultiSelect } from '@mantine/core';
import type { CheckSpec } from '@shared/checks/check';
import type { RuleSummary } from '@shared/rules/rule';
import classes from './dialog.module.css';
import { NameSelect } from './NameSelect';
import { namesOf, useVariables } from './useVariables';

const mostOffered = 100;

const withName = (names: string[], index: number, name: string) =>
  Array.from({ length: Math.max(names.length, index + 1) }, (_, at) => (at === index ? name : (names[at] ?? '')));

const labelOf = ({ name, dataType }: RuleSummary['inputs'][number]) =>
  dataType ? `${name} (${dataType.toLowerCase()})` : name;

interface Props {
  rule: RuleSummary;
  names: string[];
  /** A file-level rule may name a column that the dataset lacks. */
  typed: boolean;
  columns: string[];
  onChange: (columns: string[]) => void;
}

export function ColumnFields({ rule, names, typed, columns, onChange }: Props) {
  if (rule.moreColumns && !typed && rule.inputs.length <= 1) {
    return (
      <MultiSelect
        className={classes.wide}
        label="Columns"
        placeholder={columns.length > 0 ? undefined : rule.inputs.length > 0 ? 'Choose one or more' : 'Optional'}
        searchable
        limit={mostOffered}
        data={[...new Set([...names, ...columns])]}
        value={columns}
        onChange={onChange}
      />
    );
  }
  return rule.inputs.map((input, index) => {
    const field = {
      label: rule.inputs.length === 1 && rule.group !== 'custom' ? 'Column' : labelOf(input),
      className: rule.inputs.length === 1 ? classes.wide : undefined,
      value: columns[index] ?? '',
      onChange: (name: string) => onChange(withName(columns, index, name)),
    };
    return typed ? (
      <Autocomplete
        key={input.name}
        {...field}
        required
        placeholder="Its name, in any case"
        limit={mostOffered}
        data={names}
      />
    ) : (
      <NameSelect key={input.name} {...field} names={names} />
    );
  });
}

type Join = NonNullable<CheckSpec['join']>;

interface JoinProps {
  rule: RuleSummary;
  names: string[];
  datasetNames: string[];
  join: Join | undefined;
  onChange: (join: Join) => void;
}

export function JoinFields({ rule, names, datasetNames, join: given, onChange }: JoinProps) {
  const join = given ?? { dataset: '', parentKey: '', joinedKey: '', columns: [] };
  const joinedNames = namesOf(useVariables(join.dataset));
  return (
    <>
      <h4>Joined rows</h4>
      <NameSelect
        className={classes.wide}
        label="Other dataset"
        names={datasetNames}
        value={join.dataset}
        onChange={(dataset) => onChange({ ...join, dataset, joinedKey: '', columns: [] })}
      />
      <NameSelect
        label="Key in this dataset"
        names={names}
        value={join.parentKey}
        onChange={(parentKey) => onChange({ ...join, parentKey })}
      />
      <NameSelect
        label="Key in the other dataset"
        names={joinedNames}
        value={join.joinedKey}
        onChange={(joinedKey) => onChange({ ...join, joinedKey })}
      />
      {rule.joinedInputs.map((input, index) => (
        <NameSelect
          key={input.name}
          label={labelOf(input)}
          names={joinedNames}
          value={join.columns[index]}
          onChange={(name) => onChange({ ...join, columns: withName(join.columns, index, name) })}
        />
      ))}
    </>
  );
}
