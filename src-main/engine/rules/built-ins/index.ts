import type { BuiltIn } from '../built-in';
import { textCleansers } from '../cleansers';
import { between } from './between';
import { cleanseBoolean } from './cleanse-boolean';
import { cleanseDate } from './cleanse-date';
import { cleanseNumber } from './cleanse-number';
import { cleanseCells } from './cleanse-cells';
import { cleansingRule } from './cleanse-text';
import { comparePairs } from './compare-pair';
import { determinedBy } from './determined-by';
import { existsIn, notExistsIn } from './exists-in';
import { expectedSchema } from './expected-schema';
import { expectedValues } from './expected-values';
import { predictedBy, satisfiesExpression } from './expression';
import { maxValue, minValue } from './extreme';
import { equalToField, greaterThanField, lessThanField } from './field';
import { freshness } from './freshness';
import { isReplicaOf } from './is-replica-of';
import { isType } from './is-type';
import { maxLength, minLength } from './length';
import { greaterThan, lessThan, notNegative } from './limit';
import { matchesPattern } from './matches-pattern';
import { maxDuplicateRows } from './max-duplicate-rows';
import { maxNullPercent } from './max-null-percent';
import { anyNotNull, notNull } from './not-null';
import { requiredColumn } from './required-column';
import { rowCount } from './row-count';
import { timeDistributionSize } from './time-distribution-size';
import { afterDateTime, beforeDateTime, betweenTimes, notFuture } from './times';
import { typeIs } from './type-is';
import { unique } from './unique';

export const builtIns: BuiltIn[] = [
  notNull,
  unique,
  expectedValues,
  matchesPattern,
  isType,
  minLength,
  maxLength,
  notNegative,
  between,
  greaterThan,
  lessThan,
  notFuture,
  betweenTimes,
  afterDateTime,
  beforeDateTime,
  anyNotNull,
  equalToField,
  greaterThanField,
  lessThanField,
  predictedBy,
  determinedBy,
  satisfiesExpression,
  existsIn,
  notExistsIn,
  rowCount,
  freshness,
  expectedSchema,
  timeDistributionSize,
  isReplicaOf,
  ...textCleansers.map(cleansingRule),
  cleanseDate,
  cleanseNumber,
  cleanseBoolean,
  cleanseCells,
  ...comparePairs,
  requiredColumn,
  maxNullPercent,
  typeIs,
  minValue,
  maxValue,
  maxDuplicateRows,
];
