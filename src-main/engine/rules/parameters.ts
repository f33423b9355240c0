import { z } from 'zod';
import { AssayError } from '@shared/errors';
import { cellText, expression, type Parameter, type ParameterKind } from '@shared/rules/rule';

/** A parameter of a built-in rule: how a form asks for it, and how what is given becomes its value. */
export interface Declared<Value> extends Omit<Parameter, 'name'> {
  schema: z.ZodType<Value>;
}
export type Parameters = Record<string, Declared<unknown>>;
export type ValuesOf<Declarations extends Parameters> = {
  [Name in keyof Declarations]: Declarations[Name] extends Declared<infer Value> ? Value : never;
};

const numeral = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const typed = cellText.transform((text) => text.trim());
const isoTime = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?$/;
const isTime = (text: string) =>
  isoTime.test(text) && z.iso.date().safeParse(text.slice(0, 10)).success && !Number.isNaN(Date.parse(text));

const kind =
  <Value>(kind: ParameterKind, schema: z.ZodType<Value>) =>
  (label: string): Declared<Value> => ({ label, kind, required: true, schema });

const number = typed.refine((text) => numeral.test(text), 'must be a number, such as 1234.5');

export const parameter = {
  /** An integer past 2^53 stays exact. */
  number: kind(
    'number',
    number.transform((text) => (/^-?\d{16,38}$/.test(text) ? BigInt(text) : Number(text))),
  ),
  percent: kind('number', number.transform(Number).pipe(z.number().min(0).max(100))),
  amount: kind('number', number.transform(Number).pipe(z.number().min(0))),
  count: kind('integer', number.transform(Number).pipe(z.int().min(0))),
  boolean: kind('boolean', typed.pipe(z.stringbool())),
  text: kind('text', cellText),
  time: kind('time', typed.refine(isTime, 'must be a date such as 2024-12-31, or a time such as 2024-12-31T18:30:00')),
  pattern: kind('pattern', cellText),
  list: kind('list', z.array(cellText)),
  rows: kind('rows', z.array(z.array(cellText))),
  pairs: kind('pairs', z.record(z.string(), cellText)),
  column: kind('column', cellText),
  dataset: kind('dataset', cellText),
  datasetColumn: kind('datasetColumn', cellText),
  expression: kind('expression', cellText.pipe(expression)),
  choice: <const Choice extends string>(label: string, choices: readonly Choice[]): Declared<Choice> => ({
    ...kind('choice', typed.transform((text) => text.toLowerCase()).pipe(z.enum(choices)))(label),
    choices,
  }),
};

export const optional = <Value>(declared: Declared<Value>): Declared<Value | undefined> => ({
  ...declared,
  required: false,
});

export const withDefault = <Value>(
  declared: Declared<Value>,
  value: Parameter['default'] & Value,
): Declared<Value> => ({
  ...declared,
  required: false,
  default: value,
});

/** The values of a rule's parameters. An unknown, missing or wrong one is refused by name. */
export function valuesOf<Declarations extends Parameters>(
  declarations: Declarations,
  given: Record<string, unknown>,
): ValuesOf<Declarations> {
  const names = Object.keys(declarations);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length > 0 ? `It takes ${names.join(', ')}.` : 'It takes none.';
    throw new AssayError('invalid_input', `The rule has no parameter named ${unknown}. ${known}`);
  }
  const values = Object.entries(declarations).map(([name, { schema, required, default: fallback }]) => {
    const value = (Object.hasOwn(given, name) ? given[name] : undefined) ?? fallback;
    if (value === undefined && required) throw new AssayError('invalid_input', `The parameter ${name} is needed.`);
    const parsed = value === undefined ? undefined : schema.safeParse(value);
    if (parsed?.error)
      throw new AssayError('invalid_input', `The parameter ${name}: ${parsed.error.issues[0]!.message}.`);
    return [name, parsed?.data];
  });
  return Object.fromEntries(values) as ValuesOf<Declarations>;
}
