import type { Profile, Variable } from '@shared/columns/profile';
import { isNamedAsKey, phraseOf } from '../formats/column-name';
import { isNamedAsAgent } from '../inference/names';
import { isNumeric, isTemporal } from '../values/value';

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
type Measured = Omit<Column, 'role' | 'isRunningNumber'>;

export const hasNoRepeats = ({ countUnique, countDistinct }: Variable): boolean =>
  countDistinct > 0 && countUnique === countDistinct;

/** Whole numbers that differ and lie closer together than measurements could without repeating. */
export const isSerial = ({ type, min, max, countDistinct, countFilled }: Measured): boolean =>
  type === 'integer' &&
  countDistinct >= 0.99 * countFilled &&
  Number(max) - Number(min) < (countFilled < 200 ? 3 : 10) * countFilled;

/** Every whole number from 0 or 1 upwards. */
export const isConsecutive = (column: Measured): boolean =>
  isSerial(column) && [0, 1].includes(Number(column.min)) && Number(column.max) <= column.countDistinct;

const isNamedAsPosition = (name: string) =>
  /^((row|line|pos|position|index|idx|seq|sequence|rank|sr|sl|s|lfd|zeile) ?)?(no|nr|num|number)?$/.test(
    phraseOf(name),
  );

/** A counter with letters before it, a UUID or a hash. */
const counterOrHash = /^\s*([\p{L}#]*[-_ ]?\d+([-_]\w+)*|\{?[\da-f-]{16,}\}?)\s*$/iu;

/** Texts such as `P-1007` or `X7K2`. */
export const isCoded = ({ type, patterns }: Variable): boolean =>
  type === 'string' &&
  patterns.length > 0 &&
  (patterns.every(({ example }) => counterOrHash.test(example)) ||
    (patterns.length <= 3 && /^[^a ]*9[^a ]*$/.test(patterns[0]!.pattern)));

const isFreeText = ({ maxLength, topValues }: Variable) =>
  (maxLength ?? 0) > 80 || topValues.some(({ value }) => / .* .*\p{Ll}{3}[.!?]$/u.test(String(value)));

function roleOf(column: Measured): Role {
  const { name, type, semanticType, countDistinct, countFilled } = column;
  if (isTemporal(type)) return 'time';
  if (type === 'integer' && (isNamedAsKey(column) || isNamedAsAgent(name) || isSerial(column) || semanticType))
    return 'code';
  if (isNumeric(type)) return 'amount';
  if (semanticType === 'person_name' || /\b(name|title|author)$/.test(phraseOf(name))) return 'name';
  if (isFreeText(column) || /\b(description|comments?|notes?)$/.test(phraseOf(name))) return 'text';
  if (countDistinct <= countFilled / 2 || type !== 'string') return 'category';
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
    const columns = profile.variables.map((variable, index): Column => {
      const column = { ...variable, index, countFilled: variable.countValid + variable.countMismatched };
      const isRunningNumber = isConsecutive(column) && (!isNamedAsKey(column) || isNamedAsPosition(column.name));
      return { ...column, role: roleOf(column), isRunningNumber };
    });
    const key = keyAmong(columns, profile);
    if (key) key.role = 'key';
    return columns;
  });
}

/** The table's key, if it names every row: no cell of it is missing or repeated. It is never a running number. */
export const rowKeyOf = (profile: Profile): Column | undefined =>
  columnsOf(profile).find((column) => column.role === 'key' && column.countUnique === profile.countRows);
