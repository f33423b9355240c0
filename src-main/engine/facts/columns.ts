import type { Profile, Variable } from '@shared/columns/profile';
import { isNumeric, isTemporal } from '../values/value';
import { isNamedAs, isNamedAsKey } from './names';

/** What a column is for. A table has at most one `key`. Its other identifiers, such as foreign keys, are codes. */
export type Role = 'key' | 'code' | 'amount' | 'time' | 'category' | 'name' | 'text';

/** A column's profile, which has its reading and meaning, and what follows from that. */
export interface Column extends Variable {
  index: number;
  countFilled: number;
  role: Role;
  /** It counts the rows off, as `Pos` or `line_no` does, so the same row may have another number next time. */
  isRunningNumber: boolean;
}

const filledIn = ({ countValid, countMismatched }: Variable) => countValid + countMismatched;

export const hasNoRepeats = ({ countUnique, countDistinct }: Variable): boolean =>
  countDistinct > 0 && countUnique === countDistinct;

/** Whole numbers that differ and lie closer together than measurements could without repeating. */
const isSerial = (column: Variable): boolean =>
  column.type === 'integer' &&
  column.countDistinct >= 0.99 * filledIn(column) &&
  Number(column.max) - Number(column.min) < (filledIn(column) < 200 ? 3 : 10) * filledIn(column);

/** Every whole number from 0 or 1 upwards. */
export const isConsecutive = (column: Variable): boolean =>
  isSerial(column) && [0, 1].includes(Number(column.min)) && Number(column.max) <= column.countDistinct;

export const isYear = ({ type, min, max }: Variable): boolean =>
  type === 'integer' && Number(min) >= 1800 && Number(max) <= 2200;

/** A counter with letters before it, a UUID or a hash. */
const counterOrHash = /^\s*([\p{L}#]*[-_ ]?\d+([-_]\w+)*|\{?[\da-f-]{16,}\}?)\s*$/iu;

/** Texts such as `P-1007` or `X7K2`. */
const isCoded = ({ type, patterns }: Variable): boolean =>
  type === 'string' &&
  patterns.length > 0 &&
  (patterns.every(({ example }) => counterOrHash.test(example)) ||
    (patterns.length <= 3 && /^[^a ]*9[^a ]*$/.test(patterns[0]!.pattern)));

/** It gives every row a label of its own, as a key does and as a running number does too. */
export const labelsEachRow = (column: Variable, countRows: number): boolean =>
  isSerial(column) ? column.countDistinct >= 0.99 * countRows : isCoded(column) && column.countDistinct === countRows;

const isFreeText = ({ maxLength, topValues }: Variable) =>
  (maxLength ?? 0) > 80 || topValues.some(({ value }) => / .* .*\p{Ll}{3}[.!?]$/u.test(String(value)));

function roleOf(column: Variable): Role {
  const { type, semanticType, countDistinct } = column;
  if (isTemporal(type)) return 'time';
  if (type === 'integer' && (isNamedAsKey(column) || isNamedAs(column, 'doneBy') || isSerial(column) || semanticType))
    return 'code';
  if (isNumeric(type)) return 'amount';
  if (semanticType === 'person_name' || isNamedAs(column, 'name')) return 'name';
  if (isFreeText(column) || isNamedAs(column, 'freeText')) return 'text';
  if (countDistinct <= filledIn(column) / 2 || type !== 'string') return 'category';
  return isNamedAsKey(column) || isCoded(column) || semanticType === 'uuid' ? 'code' : 'text';
}

/** The first code that is meant to tell rows apart. A real key may repeat in a few rows, or be missing from a few. */
function keyAmong(columns: Column[], { countRows, countDuplicateRows }: Profile): Column | undefined {
  return columns
    .filter(({ isRunningNumber }) => !isRunningNumber)
    .find(
      (column, place) =>
        column.role === 'code' &&
        column.countMissing < countRows / 10 &&
        column.countDistinct + countDuplicateRows >= 0.97 * column.countFilled &&
        (isNamedAsKey(column) || isSerial(column) || (place === 0 && column.type === 'string')),
    );
}

const known = new WeakMap<Profile, Column[]>();

/** The facts of each column of a version. They need only its profile. */
export function columnsOf(profile: Profile): Column[] {
  return known.getOrInsertComputed(profile, () => {
    const columns = profile.variables.map((column, index): Column => {
      const isRunningNumber = isConsecutive(column) && (!isNamedAsKey(column) || isNamedAs(column, 'position'));
      return { ...column, index, countFilled: filledIn(column), role: roleOf(column), isRunningNumber };
    });
    const key = keyAmong(columns, profile);
    if (key) key.role = 'key';
    return columns;
  });
}

/** The table's key, if it names every row: no cell of it is missing or repeated. It is never a running number. */
export const rowKeyOf = (profile: Profile): Column | undefined =>
  columnsOf(profile).find((column) => column.role === 'key' && column.countUnique === profile.countRows);

/** The columns that are filled and differ in every row, so that a foreign key could refer to them. The key is first. */
export const candidateKeysOf = (profile: Profile): Column[] =>
  columnsOf(profile)
    .filter((column) => /^(integer|string)$/.test(column.type) && column.countMissing === 0 && hasNoRepeats(column))
    .sort((a, b) => Number(b.role === 'key') - Number(a.role === 'key'));
