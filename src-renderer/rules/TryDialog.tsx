import { Input } from '@mantine/core';
import type { RuleSummary } from '@shared/rules/rule';
import { useMemo, useState, type KeyboardEvent } from 'react';
import { ParameterField } from '../checks/ParameterField';
import { Dialog } from '../components/Dialog';
import { ExpressionEditor } from '../expression/ExpressionEditor';
import { SamplePane } from './sample/SamplePane';
import { blankSheet, textIn, type Shape } from './sample/sheet';
import { useTrial } from './sample/useTrial';

export const canTry = ({ parameters }: RuleSummary): boolean => !parameters.some(({ kind }) => kind === 'dataset');

const columnParameters = ({ parameters }: RuleSummary) => parameters.filter(({ kind }) => kind === 'column');

/** A parameter that names a column gets a column of its own name, and a rule over any columns gets two. */
function shapeOf(rule: RuleSummary): Shape {
  const more = rule.inputs.length === 0 ? [{ name: 'a' }, { name: 'b' }] : columnParameters(rule);
  const inputs = [...rule.inputs, ...more.map(({ name }) => ({ name, dataType: null }))];
  return { inputs, joinedInputs: [], outputs: rule.outputs, conditions: [] };
}

export function TryDialog({ rule, onClose }: { rule: RuleSummary; onClose: () => void }) {
  const [sheet, setSheet] = useState(blankSheet);
  const [values, setValues] = useState<Record<string, unknown>>(() =>
    Object.fromEntries(columnParameters(rule).map(({ name }) => [name, name])),
  );
  const shape = useMemo(() => shapeOf(rule), [rule]);
  const tried = useMemo(() => {
    const records = sheet.records.map((cells) =>
      Object.fromEntries(shape.inputs.map(({ name }) => [name, textIn(cells, name)])),
    );
    return { ...sheet, records, parameterValues: values };
  }, [shape, sheet, values]);
  const answer = useTrial(rule.name, tried);
  const needed = rule.parameters.find(({ name, required }) => required && values[name] === undefined);
  const trial = needed ? { failure: `Fill in “${needed.label}” to see the outcomes.`, stale: false } : answer;

  /** Mantine would close this dialog along with one that is open above it. */
  function escape({ key, target, currentTarget, defaultPrevented }: KeyboardEvent) {
    if (key === 'Escape' && !defaultPrevented && currentTarget.contains(target as Node)) onClose();
  }

  const parameters = rule.parameters
    .filter(({ kind }) => kind !== 'column')
    .map((parameter) => {
      const { name, label, kind } = parameter;
      const value = values[name];
      const onChange = (given: unknown) => setValues({ ...values, [name]: given });
      return kind === 'expression' ? (
        <Input.Wrapper key={name} label={label} labelElement="div" style={{ gridColumn: '1 / -1' }}>
          <ExpressionEditor
            label={label}
            names={shape.inputs.map((input) => ({ name: input.name, detail: 'Column' }))}
            aggregates={rule.group === 'table'}
            value={typeof value === 'string' ? value : ''}
            onChange={onChange}
          />
        </Input.Wrapper>
      ) : (
        <ParameterField key={name} parameter={parameter} value={value} onChange={onChange} />
      );
    });
  return (
    <Dialog title={rule.title} size={820} closeOnEscape={false} onKeyDown={escape} onClose={onClose}>
      <p className="muted" style={{ marginBottom: 14 }}>
        {rule.description}
      </p>
      <SamplePane shape={shape} sheet={sheet} trial={trial} parameters={parameters} onChange={setSheet} />
    </Dialog>
  );
}
