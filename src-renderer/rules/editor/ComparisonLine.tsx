import { ActionIcon, TagsInput, TextInput } from '@mantine/core';
import { comparable, expressionOf, meanings, operators, suits, typeOf } from '@shared/rules/condition-form';
import type { Comparison, Operand, Operator } from '@shared/rules/condition-form';
import type { RuleDefinition } from '@shared/rules/rule';
import { Variable } from 'lucide-react';
import { Fragment } from 'react';
import { DropdownMenu } from '../../components/Menus';
import { Select } from '../../components/Select';
import classes from './editor.module.css';
import { declaredIn, namesOf } from './edits';
import { RemoveButton } from './parts';

type Named = Extract<Operand, { name: string }>;

const aggregates = {
  count: 'count of',
  countDistinct: 'distinct count of',
  sum: 'sum of',
  avg: 'mean of',
  min: 'smallest',
  max: 'largest',
} as const;
const ofTimes: Partial<Record<Operator, string>> = {
  lessThan: 'is before',
  atMost: 'is not after',
  greaterThan: 'is after',
  atLeast: 'is not before',
};
const hints = {
  STRING: 'text',
  INTEGER: '0',
  DECIMAL: '0.00',
  BOOLEAN: 'true or false',
  DATE: 'YYYY-MM-DD',
  DATETIME: 'YYYY-MM-DD hh:mm',
};
const blank = { value: '' };

const keyOf = (operand: Operand) => ('name' in operand ? `${operand.aggregate ?? ''} ${operand.name}` : '');
const labelOf = ({ name, aggregate }: Named) => (aggregate ? `${aggregates[aggregate]} ${name}` : name);

/** Everything declared, and then every total that the rule's kind allows. */
function operandsOf(rule: RuleDefinition): Named[] {
  const declared = declaredIn(rule);
  const summed = { ROW: [], AGGREGATION: rule.inputs, CROSS_TABLE: rule.joinedInputs }[rule.kind];
  const totals = namesOf(summed).flatMap((name) =>
    Object.keys(aggregates).map((aggregate) => ({ name, aggregate }) as Named),
  );
  return [...declared.map(({ name }) => ({ name })), ...totals.filter((total) => typeOf(total, declared))];
}

interface Props {
  comparison: Comparison;
  rule: RuleDefinition;
  onChange: (comparison: Comparison) => void;
  onRemove?: () => void;
}

export function ComparisonLine({ comparison, rule, onChange, onRemove }: Props) {
  const { left, operator, right } = comparison;
  const declared = declaredIn(rule);
  const operands = operandsOf(rule);
  const type = typeOf(left, declared) ?? 'STRING';
  const { takes, against = type } = meanings[operator];
  const { problem } = expressionOf({ match: 'all', items: [comparison] }, declared);
  const unfinished = takes !== 0 && (right.length === 0 || right.some((one) => 'value' in one && one.value === ''));
  const others = operands.filter((one) => keyOf(one) !== keyOf(left) && comparable(typeOf(one, declared)!, against));

  function reshape(newLeft: Operand, wanted: Operator) {
    const chosen = suits(wanted, typeOf(newLeft, declared) ?? 'STRING') ? wanted : 'equals';
    const count = meanings[chosen].takes;
    const operands =
      count === 'list'
        ? right.filter((one) => 'value' in one && one.value !== '')
        : Array.from({ length: count }, (_, index) => right[index] ?? blank);
    onChange({ left: newLeft, operator: chosen, right: operands });
  }

  return (
    <div role="group" aria-label="Comparison">
      <div className={classes.line}>
        <div className={classes.comparison}>
          <NamedField label="Input" operand={left} among={operands} onChange={(chosen) => reshape(chosen, operator)} />
          <Select
            aria-label="Test"
            data={operators
              .filter((value) => value === operator || suits(value, type))
              .map((value) => ({
                value,
                label: (comparable(type, 'DATE') && ofTimes[value]) || meanings[value].label,
              }))}
            value={operator}
            onChange={(value) => reshape(left, value)}
          />
          {takes === 'list' ? (
            <TagsInput
              className={classes.several}
              aria-label="Values"
              placeholder="Type a value, then Enter"
              splitChars={['\n', '\t']}
              // Without this, values that differ only in case would count as one.
              allowDuplicates
              value={right.map((one) => ('value' in one ? one.value : one.name))}
              onChange={(values) =>
                onChange({ ...comparison, right: [...new Set(values)].map((value) => ({ value })) })
              }
            />
          ) : (
            takes > 0 && (
              <div className={takes === 2 ? classes.several : classes.one}>
                {right.map((operand, index) => (
                  <Fragment key={index}>
                    {index > 0 && <span className="muted">and</span>}
                    <ValueField
                      label={takes === 2 ? ['Lowest value', 'Highest value'][index]! : 'Value'}
                      hint={
                        /matches$/i.test(operator) ? '[A-Z]{2}\\d+' : against !== type ? 'characters' : hints[against]
                      }
                      operand={operand}
                      among={others}
                      onChange={(changed) => onChange({ ...comparison, right: right.with(index, changed) })}
                    />
                  </Fragment>
                ))}
              </div>
            )
          )}
        </div>
        <RemoveButton of="the comparison" disabled={!onRemove} onClick={() => onRemove?.()} />
      </div>
      {problem && (
        <p className={unfinished ? classes.note : classes.fault} role={unfinished ? undefined : 'alert'}>
          {problem}
        </p>
      )}
    </div>
  );
}

interface FieldProps {
  label: string;
  operand: Operand;
  among: Named[];
  onChange: (operand: Operand) => void;
}

function NamedField({ label, operand, among, orTyped, onChange }: FieldProps & { orTyped?: boolean }) {
  const gone = 'name' in operand && !among.some((other) => keyOf(other) === keyOf(operand));
  const data = (gone ? [operand, ...among] : among).map((one) => ({ value: keyOf(one), label: labelOf(one) }));
  return (
    <Select
      aria-label={label}
      classNames={{ input: classes.named }}
      data={orTyped ? [...data, { value: '', label: 'Type a value…' }] : data}
      value={keyOf(operand)}
      onChange={(value) => onChange(among.find((one) => keyOf(one) === value) ?? blank)}
    />
  );
}

function ValueField({ hint, ...field }: FieldProps & { hint: string }) {
  const { label, operand, among, onChange } = field;
  if ('name' in operand) return <NamedField {...field} orTyped />;
  const picker = (
    <DropdownMenu
      heading="Compare with"
      items={among.map((one) => ({ label: labelOf(one), onClick: () => onChange(one) }))}
    >
      <ActionIcon size={22} aria-label="Compare with an input or parameter" title="Compare with an input or parameter">
        <Variable />
      </ActionIcon>
    </DropdownMenu>
  );
  return (
    <TextInput
      aria-label={label}
      placeholder={hint}
      rightSection={among.length > 0 && picker}
      value={operand.value}
      onChange={(event) => onChange({ value: event.currentTarget.value })}
    />
  );
}
