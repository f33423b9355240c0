import type { Variable } from '@shared/columns/profile';
import { isNamedAsKey } from '../formats/column-name';
import { isNumeric, isTemporal } from '../values/value';
import { isNamedAsAgent } from './names';
import { correlationOf } from './series';
import type { Observed } from './subject';

export const hasNoRepeats = ({ countUnique, countDistinct }: Variable): boolean =>
  countDistinct > 0 && countUnique === countDistinct;

/** Whole numbers that count the rows off, as an identifier does and a measurement never would. */
export const isSerial = (column: Observed): boolean =>
  column.type === 'integer' &&
  column.countDistinct > 0.99 * column.countFilled &&
  Number(column.max) - Number(column.min) < 3 * column.countFilled;

export const isYear = ({ type, min, max }: Variable): boolean =>
  type === 'integer' && Number(min) >= 1800 && Number(max) <= 2200;

/** Numbers that are amounts of something, and not names for it. */
export const isMeasure = (column: Observed): boolean =>
  isNumeric(column.type) &&
  column.countMismatched + column.countInfinite === 0 &&
  !(
    column.type === 'integer' &&
    (isNamedAsKey(column) || isNamedAsAgent(column.name) || isSerial(column) || column.semanticType !== null)
  );

export const isTime = ({ type, countMismatched }: Variable): boolean => isTemporal(type) && countMismatched === 0;

/** It moves steadily through the rows, so the next delivery may lie beyond this one. */
export const drifts = ({ trend }: Observed): boolean => Math.abs(trend) > 0.45;

/** Each value stays near the one before, as in a series in time, which may go anywhere next. */
export const wanders = ({ numbers }: Observed): boolean => correlationOf(numbers.slice(1), numbers.slice(0, -1)) > 0.9;

export const isSteady = (column: Observed): boolean => !drifts(column) && !wanders(column);
