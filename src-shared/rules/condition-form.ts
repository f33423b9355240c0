import { z } from 'zod';
import { writeName, writeText } from './expression-text';
import { limits } from '../limits';
import type { DataType } from './rule';

export const operators = [
  'isMissing',
  'isFilled',
  'equals',
  'notEquals',
  'lessThan',
  'atMost',
  'greaterThan',
  'atLeast',
  'between',
  'notBetween',
  'isOneOf',
  'isNotOneOf',
  'contains',
  'notContains',
  'startsWith',
  'endsWith',
  'matches',
  'notMatches',
  'shorterThan',
  'longerThan',
  'inFuture',
] as const;

/** An input or parameter, perhaps summed up over a group; or a value as the user typed it. */
const operand = z.union([
  z.strictObject({
    name: z.string(),
    aggregate: z.enum(['count', 'countDistinct', 'sum', 'avg', 'min', 'max']).optional(),
  }),
  z.strictObject({ value: z.string() }),
]);

const comparison = z.strictObject({ left: operand, operator: z.enum(operators), right: z.array(operand) });

/** A condition as the editor's form shows it: comparisons, in groups of which all or any must hold. */
export const conditionForm = z.strictObject({
  match: z.enum(['all', 'any']),
  get items() {
    return z.array(z.union([comparison, conditionForm]));
  },
});
export type ConditionForm = z.infer<typeof conditionForm>;
export type Comparison = z.infer<typeof comparison>;
export type Operand = z.infer<typeof operand>;
export type Operator = Comparison['operator'];

/** The inputs, joined inputs and parameters that a form may name. */
export type Declared = readonly { name: string; dataType: DataType }[];

interface Meaning {
  label: string;
  /** How many operands stand on the right. */
  takes: 0 | 1 | 2 | 'list';
  /** The types that it compares, if not all. */
  suits?: readonly DataType[];
  /** The type of its right side, where that is not the type of its left. */
  against?: DataType;
  write: (left: string, right: string[], type: DataType) => string;
}

const ordered = ['INTEGER', 'DECIMAL', 'DATE', 'DATETIME'] as const;
const listed = ['STRING', ...ordered] as const;
const infix = (label: string, sign: string, suits?: Meaning['suits'], takes: 1 | 2 = 1): Meaning => ({
  label,
  takes,
  suits,
  write: (left, right) => `${left} ${sign} ${right.join(' AND ')}`,
});
const member = (label: string, sign: string): Meaning => ({
  label,
  takes: 'list',
  suits: listed,
  write: (left, right) => `${left} ${sign} (${right.join(', ')})`,
});
const textual = (label: string, call: string): Meaning => ({
  label,
  takes: 1,
  suits: ['STRING'],
  write: (left, [right]) => `${call}(${left}, ${right})`,
});
const measured = (label: string, sign: string): Meaning => ({
  label,
  takes: 1,
  suits: ['STRING'],
  against: 'INTEGER',
  write: (left, [right]) => `length(${left}) ${sign} ${right}`,
});

export const meanings: Record<Operator, Meaning> = {
  isMissing: { label: 'is missing', takes: 0, write: (left) => `${left} IS NULL` },
  isFilled: { label: 'is filled', takes: 0, write: (left) => `${left} IS NOT NULL` },
  equals: infix('is', '='),
  notEquals: infix('is not', '<>'),
  lessThan: infix('is less than', '<', ordered),
  atMost: infix('is at most', '<=', ordered),
  greaterThan: infix('is more than', '>', ordered),
  atLeast: infix('is at least', '>=', ordered),
  between: infix('is between', 'BETWEEN', ordered, 2),
  notBetween: infix('is not between', 'NOT BETWEEN', ordered, 2),
  isOneOf: member('is one of', 'IN'),
  isNotOneOf: member('is none of', 'NOT IN'),
  contains: textual('contains', 'contains'),
  notContains: textual('does not contain', 'NOT contains'),
  startsWith: textual('starts with', 'starts_with'),
  endsWith: textual('ends with', 'ends_with'),
  matches: textual('fits the pattern', 'regexp_full_match'),
  notMatches: textual('does not fit', 'NOT regexp_full_match'),
  shorterThan: measured('is shorter than', '<'),
  longerThan: measured('is longer than', '>'),
  inFuture: {
    label: 'is in the future',
    takes: 0,
    suits: ['DATE', 'DATETIME'],
    write: (left, _, type) => `${left} > ${type === 'DATE' ? 'today()' : 'now()'}`,
  },
};

export const suits = (operator: Operator, type: DataType): boolean => meanings[operator].suits?.includes(type) ?? true;

const families = { STRING: 0, INTEGER: 1, DECIMAL: 1, BOOLEAN: 2, DATE: 3, DATETIME: 3 };
export const comparable = (a: DataType, b: DataType): boolean => families[a] === families[b];

/** Undefined for a typed value, for a name that is not declared, and for the sum or mean of what is not a number. */
export function typeOf(operand: Operand, declared: Declared): DataType | undefined {
  if ('value' in operand) return undefined;
  const type = declared.find(({ name }) => name === operand.name)?.dataType;
  const { aggregate } = operand;
  if (!type || !aggregate || aggregate === 'min' || aggregate === 'max') return type;
  if (aggregate === 'count' || aggregate === 'countDistinct') return 'INTEGER';
  if (!comparable(type, 'DECIMAL')) return undefined;
  return aggregate === 'avg' ? 'DECIMAL' : type;
}

class Unfit extends Error {}
function refuse(message: string): never {
  throw new Unfit(message);
}

const isDate = (text: string) => z.iso.date().safeParse(text).success;

function writeValue(value: string, type: DataType): string {
  const text = value.trim();
  if (text === '') refuse('Type a value. To find an empty cell, choose “is missing”.');
  switch (type) {
    case 'STRING':
      return value.includes('\0') ? refuse('The text holds a null character.') : writeText(value);
    case 'INTEGER':
      return /^[-+]?\d{1,38}$/.test(text) ? text : refuse(`“${text}” is not a whole number, such as 1200.`);
    case 'DECIMAL':
      if (!/^[-+]?(\d{1,32}(\.\d*)?|\.\d+)$/.test(text)) refuse(`“${text}” is not a number, such as 1234.5.`);
      return /\.\d{7}/.test(text) ? refuse(`“${text}” has more than six decimal places.`) : text;
    case 'BOOLEAN':
      return String(z.stringbool().safeParse(text).data ?? refuse(`“${text}” is not true or false.`)).toUpperCase();
    case 'DATE':
      return isDate(text) ? `DATE '${text}'` : refuse(`“${text}” is not a date, such as 2024-12-31.`);
    case 'DATETIME': {
      const [, day = '', time = '00:00', seconds = ':00'] =
        /^(.{10})(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d{1,6})?)?)?$/.exec(text) ?? [];
      if (!isDate(day)) refuse(`“${text}” is not a date and time, such as 2024-12-31 18:30.`);
      return `TIMESTAMP '${day} ${time}${seconds}'`;
    }
  }
}

function writeNamed(operand: Operand, declared: Declared): [text: string, type: DataType] {
  if ('value' in operand) refuse('Choose an input to compare.');
  const { name, aggregate } = operand;
  if (!typeOf({ name }, declared)) refuse(`The rule has no input named ${name}. Choose another.`);
  const type = typeOf(operand, declared) ?? refuse(`${name} is not a number, so it has no sum or mean.`);
  if (aggregate === 'countDistinct') return [`count(DISTINCT ${writeName(name)})`, type];
  return [aggregate ? `${aggregate}(${writeName(name)})` : writeName(name), type];
}

function writeComparison({ left, operator, right }: Comparison, declared: Declared): string {
  const { label, takes, against, write } = meanings[operator];
  const [leftText, type] = writeNamed(left, declared);
  if (!suits(operator, type)) refuse(`“${label}” does not suit the type of ${leftText}.`);
  if (takes === 'list' ? right.length === 0 : right.length !== takes) refuse('Type a value, then press Enter.');
  const rightTexts = right.map((operand) => {
    if ('value' in operand) return writeValue(operand.value, against ?? type);
    const [text, itsType] = writeNamed(operand, declared);
    return comparable(itsType, against ?? type) ? text : refuse(`${text} is not of a type that can be compared here.`);
  });
  return write(leftText, rightTexts, type);
}

function writeGroup({ match, items }: ConditionForm, declared: Declared): string {
  if (items.length === 0) refuse('Add a comparison.');
  const text = items
    .map((item) => ('match' in item ? `(${writeGroup(item, declared)})` : writeComparison(item, declared)))
    .join(match === 'all' ? ' AND ' : ' OR ');
  return text.length > limits.expressionLength ? refuse('The condition is too long.') : text;
}

/** A form that cannot be written gives a blank `when`, which does not compile, so that it cannot be published. */
export function expressionOf(form: ConditionForm, declared: Declared): { when: string; problem: string | null } {
  try {
    return { when: writeGroup(form, declared), problem: null };
  } catch (error) {
    if (error instanceof Unfit) return { when: '', problem: error.message };
    throw error;
  }
}

export function renameInForm(form: ConditionForm, name: string, newName: string): ConditionForm {
  const renamed = (operand: Operand) =>
    'name' in operand && operand.name === name ? { ...operand, name: newName } : operand;
  const items = form.items.map((item) =>
    'match' in item
      ? renameInForm(item, name, newName)
      : { ...item, left: renamed(item.left), right: item.right.map(renamed) },
  );
  return { ...form, items };
}
