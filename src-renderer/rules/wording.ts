import type { ColumnType } from '@shared/columns/profile';
import type { DataType, RuleDefinition, RuleGroup } from '@shared/rules/rule';
import { typeTraits } from '../columns/column-types';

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

export const kindLabels: Record<RuleDefinition['kind'], string> = {
  ROW: 'Row',
  AGGREGATION: 'Aggregation',
  CROSS_TABLE: 'Cross-table',
};

export const groupLabels: Record<RuleGroup, string> = {
  custom: 'Your rules',
  values: 'Values',
  rows: 'Rows',
  table: 'The whole table',
  cleanser: 'Cleansers',
  comparison: 'Comparisons',
};

export const isTaken = (name: string, taken: readonly string[]): boolean =>
  taken.some((other) => other.toLowerCase() === name.trim().toLowerCase());

/** `stem`, or else `stem` with the lowest number that is free. */
export function freeName(stem: string, taken: readonly string[], separator = '_'): string {
  let name = stem;
  for (let count = 2; isTaken(name, taken); count++) name = `${stem}${separator}${count}`;
  return name;
}
