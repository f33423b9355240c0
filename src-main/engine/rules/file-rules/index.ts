import { type FileRule } from '../built-in';
import { extreme } from './extreme';
import { maxDuplicateRows } from './max-duplicate-rows';
import { maxNullPercent } from './max-null-percent';
import { requiredColumn } from './required-column';
import { typeIs } from './type-is';
import { unique } from './unique';

export const fileRules: FileRule[] = [
  requiredColumn,
  maxNullPercent,
  typeIs,
  extreme('min', 'below'),
  extreme('max', 'above'),
  unique,
  maxDuplicateRows,
];
