import { CloseButton, Input, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import classes from './dialog.module.css';

interface Props<Value> {
  label: string;
  initial: unknown;
  /** Undefined when nothing is left. */
  onChange: (value: Value | undefined) => void;
}

export function ListField({ label, initial, onChange }: Props<string[]>) {
  return (
    <Textarea
      className={classes.wide}
      size="xs"
      rows={5}
      spellCheck={false}
      label={label}
      description="One on each line. Case and spaces count."
      defaultValue={[initial ?? []].flat().map(String).join('\n')}
      onChange={(event) => {
        const lines = event.currentTarget.value.split('\n').filter(Boolean);
        onChange(lines.length > 0 ? lines : undefined);
      }}
    />
  );
}

type Pair = [from: string, to: string];

export function PairsField({ label, initial, onChange }: Props<Record<string, string>>) {
  const [pairs, setPairs] = useState(() => Object.entries(initial ?? {}).map(([from, to]): Pair => [from, String(to)]));
  const shown: Pair[] = [...pairs, ['', '']];

  function change(next: Pair[]) {
    setPairs(next);
    const filled = next.filter(([from, to]) => from !== '' || to !== '');
    onChange(filled.length > 0 ? Object.fromEntries(filled) : undefined);
  }

  return (
    <Input.Wrapper className={classes.wide} size="xs" label={label} labelElement="div">
      {shown.map(([from, to], index) => {
        const set = (pair: Pair) => change(pairs.toSpliced(index, 1, pair));
        const repeated = from !== '' && pairs.findIndex(([other]) => other === from) < index;
        return (
          <div key={index} className={classes.pair}>
            <TextInput
              ref={(input) => input?.setCustomValidity(repeated ? 'This value is already in the list.' : '')}
              aria-label={`Value ${index + 1}`}
              placeholder="Value"
              error={repeated}
              value={from}
              onChange={(event) => set([event.currentTarget.value, to])}
            />
            <span className="muted">becomes</span>
            <TextInput
              aria-label={`Replacement ${index + 1}`}
              placeholder="Replacement"
              value={to}
              onChange={(event) => set([from, event.currentTarget.value])}
            />
            {index < pairs.length && (
              <CloseButton
                size="sm"
                aria-label={`Remove pair ${index + 1}`}
                onClick={() => change(pairs.toSpliced(index, 1))}
              />
            )}
          </div>
        );
      })}
    </Input.Wrapper>
  );
}
