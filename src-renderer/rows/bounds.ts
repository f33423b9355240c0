import type { ColumnType, Scalar } from '@shared/profile';
import { typeTraits } from '../wording/column-types';

/** What was typed as one end of a range, as a value of the column: `undefined` if blank, and `null` if it is none. */
export function boundFrom(typed: string, type: ColumnType, end: 'min' | 'max'): Scalar | undefined | null {
  const text = typed.trim();
  if (text === '') return undefined;
  return typeTraits[type].family === 'number' ? numberFrom(text) : timeFrom(text, type, end);
}

function numberFrom(text: string): Scalar | null {
  if (!/^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return null;
  const value = Number(text);
  if (/^-?\d+$/.test(text) && !Number.isSafeInteger(value)) return text;
  return Number.isFinite(value) ? value : null;
}

function timeFrom(text: string, type: ColumnType, end: 'min' | 'max'): string | null {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?))?$/.exec(text) ?? [];
  // A day past the end of its month parses, as one in the next.
  if (!day || new Date(day).toJSON()?.slice(0, 10) !== day) return null;
  if (type === 'date') return time ? null : day;
  // An upper bound takes in the whole of the day, minute or second that it names.
  const filler = end === 'min' ? '00:00:00' : '23:59:59.999999';
  return `${day}T${time ?? ''}${filler.slice(time?.length ?? 0)}`;
}
