import type { ColumnType } from '@shared/profile';
import type { DataType, RuleDefinition, RuleGroup } from '@shared/rule';
import { typeTraits } from '../wording/column-types';

export const columnTypeOf: Record<DataType, ColumnType> = {
  STRING: 'string',
  INTEGER: 'integer',
  DECIMAL: 'number',
  BOOLEAN: 'boolean',
  DATE: 'date',
  DATETIME: 'datetime',
};

export const typeLabel = (type: DataType): string => typeTraits[columnTypeOf[type]].label;

export const resultLabels = { VALID: 'Valid', INVALID: 'Invalid' } as const;

export const kinds: Record<RuleDefinition['kind'], { label: string; meaning: string }> = {
  ROW: { label: 'Row', meaning: 'Judges each row by itself.' },
  AGGREGATION: { label: 'Aggregation', meaning: 'Judges groups of rows. Every row gets the result of its group.' },
  CROSS_TABLE: {
    label: 'Cross-table',
    meaning: 'Judges each row with the rows of another dataset that share its key.',
  },
};

export const groupLabels: Record<Exclude<RuleGroup, 'custom'>, string> = {
  values: 'Values in a column',
  rows: 'Across columns and rows',
  table: 'The whole table',
  file: 'File-level',
  cleanser: 'Cleansers',
  comparison: 'Comparisons',
};

export const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export const isTaken = (name: string, taken: readonly string[]): boolean =>
  taken.some((other) => other.toLowerCase() === name.trim().toLowerCase());

/** `stem`, or else `stem` with the lowest number that is free. */
export function freeName(stem: string, taken: readonly string[], separator = '_'): string {
  let name = stem;
  for (let count = 2; isTaken(name, taken); count++) name = `${stem}${separator}${count}`;
  return name;
}
