import { Stack, TextInput } from '@mantine/core';
import { industries, sourceDetails, type SourceDetails } from '@shared/import/import';
import { Select } from '../components/Select';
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
    onChange: (value: string) => onChange(override(source, { [name]: value || undefined })),
  });
  const text = (name: keyof SourceDetails, placeholder: string) => (
    <TextInput
      {...field(name)}
      maxLength={200}
      placeholder={placeholder}
      onChange={(event) => field(name).onChange(event.currentTarget.value)}
    />
  );
  return (
    <Stack gap={10}>
      <p className="muted">Where the data came from, for your own records. All are optional.</p>
      <Select {...field('sourceType')} data={[notGiven, ...sourceDetails.shape.sourceType.unwrap().options]} />
      {text('sourceName', 'Who supplied it')}
      {text('appName', 'The system that produced it')}
      <Select {...field('industry')} data={[notGiven, ...industries]} />
      {text('entity', 'What a row stands for, such as a customer')}
    </Stack>
  );
}
