import type { Field, ScalarType, Shape } from '@shared/pipelines/record-schema';

const values: Record<ScalarType, unknown> = {
  string: 'text',
  boolean: true,
  int32: 1,
  int64: 1,
  double: 1.5,
  float: 1.5,
  date: '2024-12-31',
  'date-time': '2024-12-31T18:30:00Z',
  base64: 'aGk=',
};

function exampleOf({ type, items, fields = [] }: Shape): unknown {
  if (type === 'array') return items ? [exampleOf(items)] : [];
  return type === 'object' ? Object.fromEntries(fields.map((field) => [field.name, exampleOf(field)])) : values[type];
}

const curl = 'curl -H "Authorization: Bearer $ASSAY_KEY"';

/** A field's name may hold an apostrophe, which JSON can spell without ending the shell's quotes. */
export const sendingExample = (address: string, fields: Field[]): string =>
  `${curl} ${address} -d '${JSON.stringify([exampleOf({ type: 'object', fields })]).replaceAll("'", '\\u0027')}'`;

export const listeningExample = (address: string): string => `${curl} -N ${address}`;
