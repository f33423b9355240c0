import { NativeSelect, Stack, TextInput } from '@mantine/core';
import { industries, sourceDetails, type SourceDetails } from '@shared/import/import';
import type { ChangeEvent } from 'react';
import { override } from '../state/overrides';

export const sourceLabels: Record<keyof SourceDetails, string> = {
  sourceType: 'Source type',
  sourceName: 'Source name',
  appName: 'Application',
  industry: 'Industry (NAICS)',
  entity: 'Entity',
};

const notGiven = { value: '', label: 'Not given' };

export function SourceFields(props: { source: SourceDetails; onChange: (source: SourceDetails) => void }) {
  const { source, onChange } = props;
  const field = (name: keyof SourceDetails) => ({
    label: sourceLabels[name],
    value: source[name] ?? '',
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange(override(source, { [name]: event.currentTarget.value || undefined })),
  });
  return (
    <Stack gap={10}>
      <p className="muted">Where the data came from, for your own records. All are optional.</p>
      <NativeSelect {...field('sourceType')} data={[notGiven, ...sourceDetails.shape.sourceType.unwrap().options]} />
      <TextInput {...field('sourceName')} maxLength={200} placeholder="Who supplied it" />
      <TextInput {...field('appName')} maxLength={200} placeholder="The system that produced it" />
      <NativeSelect {...field('industry')} data={[notGiven, ...industries]} />
      <TextInput {...field('entity')} maxLength={200} placeholder="What a row stands for, such as a customer" />
    </Stack>
  );
}
