import { isLosslessNumber, parse } from 'lossless-json';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import type { Field, Shape } from '@shared/pipelines/record-schema';
import { kinds } from './values';

export type JsonRecord = Record<string, unknown>;

/** The records of a request: one, or an array of them. Every number keeps its digits. */
export function readRecords(json: string): unknown[] {
  try {
    const body = parse(json);
    return Array.isArray(body) ? body : [body];
  } catch (error) {
    if (error instanceof RangeError)
      throw new AssayError('invalid_input', `The body is nested more than ${limits.nesting} levels deep.`);
    throw new AssayError('invalid_input', `The body is not JSON: ${(error as Error).message}.`);
  }
}

const isRecord = (value: unknown): value is JsonRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value);

/** Gives the first thing that is wrong with a value. It names the field, and never quotes the value. */
type Test = (value: unknown, path: string) => string | undefined;

function testOf({ type, items, fields }: Shape): Test {
  if (type === 'object') return misfitTest(fields!);
  if (type !== 'array')
    return (value, path) => (kinds[type].fits(value) ? undefined : `${path} must be ${kinds[type].wanted}`);
  const test = testOf(items!);
  return (value, path) => {
    if (!Array.isArray(value)) return `${path} must be an array`;
    for (const [index, item] of value.entries()) {
      const misfit = item === null ? undefined : test(item, `${path}[${index}]`);
      if (misfit) return misfit;
    }
  };
}

/** The test of a record, whose own path is ''. */
export function misfitTest(schema: Field[]): Test {
  const tests = new Map(schema.map((field) => [field.name, testOf(field)]));
  const required = schema.filter((field) => field.required);
  return (value, path) => {
    if (!isRecord(value)) return `${path || 'a record'} must be an object`;
    const at = (name: string) => (path ? `${path}.${name}` : name);
    for (const [name, inner] of Object.entries(value)) {
      const test = tests.get(name);
      if (!test) return `${at(name.slice(0, 200))} is not in the schema`;
      const misfit = inner === null ? undefined : test(inner, at(name));
      if (misfit) return misfit;
    }
    const absent = required.find(({ name }) => !Object.hasOwn(value, name) || value[name] === null);
    return absent && `${at(absent.name)} is required`;
  };
}
