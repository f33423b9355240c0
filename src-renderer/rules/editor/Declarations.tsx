import { Checkbox, TextInput } from '@mantine/core';
import { dataTypes, type RuleDefinition } from '@shared/rules/rule';
import { Select } from '../../components/Select';
import { TypeIcon } from '../../components/TypeIcon';
import { keys } from '../sample/sheet';
import { columnTypeOf, freeName, typeLabel } from '../wording';
import classes from './editor.module.css';
import { changing, declaredIn, declaring, namesOf, renaming, type List } from './edits';
import { NameField } from './NameField';
import { RemoveButton, Section, type PartProps } from './parts';

const lists = {
  inputs: { title: 'Inputs', one: 'input', noun: 'an input', stem: 'value', hint: 'A check gives each a column.' },
  joinedInputs: {
    title: 'Joined inputs',
    one: 'joined input',
    noun: 'a joined input',
    stem: 'joined_value',
    hint: 'Columns of the other dataset. A check names the keys.',
  },
  parameters: {
    title: 'Parameters',
    one: 'parameter',
    noun: 'a parameter',
    stem: 'threshold',
    hint: 'Values that each check can set for itself.',
  },
};
const types = dataTypes.map((value) => ({ value, label: typeLabel(value) }));

export function Declarations({ list, rule, edit }: PartProps & { list: List }) {
  const { one, stem, ...wording } = lists[list];
  const entries: RuleDefinition['parameters'] = rule[list];
  const taken = [...namesOf(declaredIn(rule)), keys.parentKey];
  const groups = list === 'inputs' && rule.kind === 'AGGREGATION';
  const dataType = list === 'parameters' ? 'DECIMAL' : 'STRING';
  const add = () => edit(declaring({ [list]: [...entries, { name: freeName(stem, taken), dataType }] }));
  const groupBy = (name: string, on: boolean) =>
    edit(
      changing({
        groupByInputs: on ? [...rule.groupByInputs, name] : rule.groupByInputs.filter((other) => other !== name),
      }),
    );

  return (
    <Section {...wording} onAdd={add}>
      {entries.map((entry, index) => {
        const which = `${one} ${index + 1}`;
        const change = (part: Partial<typeof entry>) =>
          edit(declaring({ [list]: entries.with(index, { ...entry, ...part }) }));
        return (
          <div key={index} className={classes.line}>
            <NameField
              flex={1}
              aria-label={`Name of ${which}`}
              name={entry.name}
              taken={taken}
              onRename={(name) => edit(renaming(list, index, name))}
            />
            <Select
              w={150}
              aria-label={`Type of ${which}`}
              leftSection={<TypeIcon type={columnTypeOf[entry.dataType]} />}
              data={types}
              value={entry.dataType}
              onChange={(dataType) => change({ dataType })}
            />
            {list === 'parameters' && (
              <TextInput
                w={110}
                aria-label={`Default of ${which}`}
                placeholder="No default"
                value={entry.default ?? ''}
                onChange={(event) => change({ default: event.currentTarget.value || undefined })}
              />
            )}
            {groups && (
              <Checkbox
                m={6}
                label="Group by"
                aria-label={`Group by ${entry.name}`}
                checked={rule.groupByInputs.includes(entry.name)}
                onChange={(event) => groupBy(entry.name, event.currentTarget.checked)}
              />
            )}
            <RemoveButton
              of={which}
              disabled={list !== 'parameters' && entries.length === 1}
              onClick={() => edit(renaming(list, index, null))}
            />
          </div>
        );
      })}
      {groups && rule.groupByInputs.length === 0 && (
        <p className={classes.note}>With nothing to group by, all the rows are one group.</p>
      )}
    </Section>
  );
}
