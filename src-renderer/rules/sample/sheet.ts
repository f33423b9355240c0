import type { Input } from '@shared/procedures';
import type { DataType, RowResult, RuleDefinition } from '@shared/rules/rule';
import { resultLabels } from '../wording';

export type Examples = NonNullable<RuleDefinition['examples']>;
export type Expected = Examples['expected'][number];
export type Cells = Record<string, string>;
export type Part = 'records' | 'joinedRecords';

/** The rows that a rule is being tried on. */
export type Sheet = Examples & Pick<Input<'rules.test'>, 'like'>;

export interface Field {
  name: string;
  dataType: DataType | null;
  isKey?: boolean;
}

/** What the sample rows need to know of a rule, built in or not. */
export interface Shape {
  inputs: Field[];
  joinedInputs: Field[];
  outputs: string[];
  conditions: string[];
}

export type RuleParts = Pick<Shape, 'conditions' | 'outputs'>;

export const mostRows = 200;
export const keys = { parentKey: '(key)', joinedKey: '(key)' };
export const blankSheet: Sheet = { records: [{}], joinedRecords: [], parameterValues: {}, expected: [] };

/** An input may be called `constructor`. */
export const textIn = (cells: Cells, name: string): string => (Object.hasOwn(cells, name) ? cells[name]! : '');

export const isBlank = (cells: Cells): boolean => Object.values(cells).every((text) => text === '');

/** The columns of one table of the sheet. A key comes first, unless it is also an input. */
export function fieldsOf(shape: Shape, { join }: Sheet, part: Part): Field[] {
  const [inputs, key] = part === 'records' ? [shape.inputs, join?.parentKey] : [shape.joinedInputs, join?.joinedKey];
  if (key === undefined || inputs.some(({ name }) => name === key)) return inputs;
  return [{ name: key, dataType: null, isKey: true }, ...inputs];
}

export const labelOf = ({ name, isKey }: Field): string => (isKey ? 'Key' : name);

/** Adds rows after those that are there, in place of the blank ones at the end. */
export function withRows(sheet: Sheet, part: Part, rows: Cells[]): Sheet {
  const expects = (row: number) => part === 'records' && Boolean(sheet.expected[row]);
  const kept = sheet[part].findLastIndex((cells, row) => !isBlank(cells) || expects(row)) + 1;
  return { ...sheet, [part]: [...sheet[part].slice(0, kept), ...rows] };
}

export const withExpected = (sheet: Sheet, row: number, expected: Expected): Sheet => ({
  ...sheet,
  expected: sheet.records.map((_, index) => (index === row ? expected : (sheet.expected[index] ?? null))),
});

export const withoutRow = (sheet: Sheet, part: Part, row: number): Sheet => ({
  ...sheet,
  [part]: sheet[part].toSpliced(row, 1),
  ...(part === 'records' && { expected: sheet.expected.toSpliced(row, 1) }),
});

export const expecting = ({ result, outputs }: RowResult): Expected => result && { result, outputs };

/** How a result differs from what is expected of it, if it does. */
export function mismatchOf(expected: Expected | undefined, found: RowResult): string | undefined {
  if (!expected) return undefined;
  if (expected.result !== found.result) return `Expected ${resultLabels[expected.result].toLowerCase()}`;
  const other = Object.entries(expected.outputs ?? {}).find(([name, text]) => textIn(found.outputs, name) !== text);
  return other && `Expected ${other[0]} to be ${other[1] ? `“${other[1]}”` : 'missing'}`;
}
