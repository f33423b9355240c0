import { isLosslessNumber, isNumber, LosslessNumber, splitNumber } from 'lossless-json';
import { z } from 'zod';
import type { ScalarType } from '@shared/pipelines/record-schema';

/** A number keeps the digits that it was sent with. */
export type Scalar = string | boolean | LosslessNumber;

interface Kind {
  /** Completes "must be …". */
  wanted: string;
  fits(value: unknown): boolean;
  /** The value that a rule's output stands for. It may still not fit. */
  from(text: string): Scalar;
}

/** The plain digits of a whole number, however JSON spells it: 100, 100.0 or 1e2. */
function wholeOf({ value }: LosslessNumber): bigint | undefined {
  const { sign, digits, exponent } = splitNumber(value);
  if (Number(digits) === 0) return 0n;
  return exponent < 19 && digits.length <= exponent + 1 ? BigInt(sign + digits.padEnd(exponent + 1, '0')) : undefined;
}

const number = (wanted: string, fits: (value: LosslessNumber) => boolean): Kind => ({
  wanted,
  fits: (value) => isLosslessNumber(value) && fits(value),
  from: (text) => (isNumber(text) ? new LosslessNumber(text) : text),
});

function integer(bits: bigint): Kind {
  const bound = 1n << (bits - 1n);
  return number(`a whole number from ${-bound} to ${bound - 1n}`, (value) => {
    const whole = wholeOf(value);
    return whole !== undefined && whole >= -bound && whole < bound;
  });
}

const text = (wanted: string, fits: (value: string) => boolean, from = (same: string) => same): Kind => ({
  wanted,
  fits: (value) => typeof value === 'string' && fits(value),
  from,
});

const [date, dateTime, base64] = [z.iso.date(), z.iso.datetime({ offset: true }), z.base64()];
/** RFC 3339 also allows lower case, a space for the T, and a leap second. */
const usualTime = (time: string) =>
  time
    .toUpperCase()
    .replace(' ', 'T')
    .replace(/(T\d\d:\d\d):60/, '$1:59');

export const kinds: Record<ScalarType, Kind> = {
  boolean: {
    wanted: 'true or false',
    fits: (value) => typeof value === 'boolean',
    from: (given) => (given === 'true' || given === 'false' ? given === 'true' : given),
  },
  int32: integer(32n),
  int64: integer(64n),
  double: number('a number within the range of a double', ({ value }) => Number.isFinite(Number(value))),
  float: number('a number within the range of a float', ({ value }) => Number.isFinite(Math.fround(Number(value)))),
  string: text('a string of Unicode characters', (value) => !/\p{Surrogate}/u.test(value)),
  base64: text('a string in Base64', (value) => base64.safeParse(value).success),
  date: text(
    'a date such as 2024-12-31',
    (value) => date.safeParse(value).success,
    // A date that a rule has moved is a time at midnight.
    (given) => given.replace(/[ T]00:00:00Z?$/, ''),
  ),
  'date-time': text(
    'a time such as 2024-12-31T18:30:00Z',
    (value) => dateTime.safeParse(usualTime(value)).success,
    // Rules give times in UTC, and do not always say so.
    (given) => given.replace(/^(\d{4}-\d\d-\d\d)[ T]([\d:.]+)$/, '$1T$2Z'),
  ),
};

/** A value that fits its type, as the cell that a rule sees. One that is absent or null is a missing cell. */
export function textOf(value: unknown, type: ScalarType): string {
  if (value === undefined || value === null) return '';
  if (type === 'int32' || type === 'int64') return String(wholeOf(value as LosslessNumber));
  return type === 'date-time' ? (value as string).toUpperCase() : (value as Scalar).toString();
}
