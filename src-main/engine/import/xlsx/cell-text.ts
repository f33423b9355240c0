import { format as formatNumber, getFormatDateInfo, isDateFormat } from 'numfmt';
import type { Storage } from '../stored-types';
import { unescapeText, type Workbook } from './workbook';

const dayMs = 86_400_000;

/** A number in plain digits, without the noise that a workbook's seventeen digits add to 1.1. */
function numberText(stored: string): string {
  if (/^-?\d+$/.test(stored)) return stored;
  const value = Number(stored);
  if (!Number.isFinite(value)) return stored;
  const shortest = String(value);
  return /e\+[23]\d$/.test(shortest) ? value.toLocaleString('en-US', { useGrouping: false }) : shortest;
}

function timeWriter(format: string, from1904: boolean): (stored: string) => string {
  const { year, month, day, hours, minutes } = getFormatDateInfo(format);
  return (stored) => {
    const serial = Number(stored);
    if (!(year || month || day)) return serial >= 0 ? formatNumber('[hh]:mm:ss', serial) : numberText(stored);
    // Day 60 is 29 February 1900, which never was, so earlier days count from one day later.
    const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
    const time = epoch + Math.round(serial * dayMs);
    if (!(serial >= 0 && time < Date.UTC(10_000, 0, 1))) return numberText(stored);
    const iso = new Date(time).toISOString().replace(/(\.000)?Z$/, '');
    return !hours && !minutes && iso.endsWith('T00:00:00') ? iso.slice(0, 10) : iso;
  };
}

/** Such a format is how a sheet keeps the leading zeros of a code. */
const padsCode = (format: string) => /^00[0\\-]*$/.test(format);

function numberWriter(format: string, from1904: boolean): (stored: string) => string {
  if (isDateFormat(format)) return timeWriter(format, from1904);
  return (stored) =>
    padsCode(format) && /^\d{1,15}$/.test(stored) ? formatNumber(format, Number(stored)) : numberText(stored);
}

/** A number that is written as a code counts as text, and a date as neither. */
export function storageOf(type: string, format: string, text: string): Storage {
  if (type === 's' || type === 'str' || type === 'inlineStr') return text.trim() === '' ? 'other' : 'text';
  if (type !== 'n') return 'other';
  if (padsCode(format)) return 'text';
  return Number.isFinite(Number(text)) ? 'number' : 'other';
}

/** Gives the text of a cell from its type, style and stored value. Dates come as ISO, whatever the sheet shows. */
export function cellTextFor({
  strings,
  formats,
  from1904,
}: Workbook): (type: string, style: number, stored: string) => string {
  const writers: ((stored: string) => string)[] = [];
  return (type, style, stored) => {
    if (stored === '') return '';
    if (type === 's') return strings[Number(stored)] ?? '';
    if (type === 'b') return stored === '1' || stored === 'true' ? 'TRUE' : 'FALSE';
    if (type === 'd') return stored.replace(/T00:00:00(\.0+)?Z?$/, '');
    if (type !== 'n') return unescapeText(stored);
    return (writers[style] ??= numberWriter(formats[style] ?? 'General', from1904))(stored);
  };
}
