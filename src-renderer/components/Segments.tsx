import { Input, SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props<Value extends string> {
  label: string;
  /** Shows the label above it, as a form does. Otherwise only a screen reader gives it. */
  isField?: boolean;
  /** The label of each value. A value without one is not offered. */
  options: Partial<Record<Value, ReactNode>>;
  value: Value;
  className?: string;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>({ label, isField, options, ...control }: Props<Value>) {
  const data = (Object.keys(options) as Value[]).flatMap((value) =>
    options[value] ? { value, label: options[value] } : [],
  );
  const segments = <SegmentedControl aria-label={label} fullWidth={isField} data={data} {...control} />;
  return isField ? (
    <Input.Wrapper label={label} labelElement="div">
      {segments}
    </Input.Wrapper>
  ) : (
    segments
  );
}
