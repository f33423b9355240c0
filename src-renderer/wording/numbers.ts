import { groupDigits, roundStatistic } from '@shared/wording';

export const dash = '–';

/** Says when rounding has left something out. */
export function formatStatistic(value: number | string): string {
  if (typeof value === 'string' || Number.isSafeInteger(value)) return groupDigits(String(value));
  const rounded = roundStatistic(value);
  // The last digits of a computed double are noise: 0.1 + 0.2 is shown as 0.3, with no mark.
  const exact = Math.abs(value) < 2 ** 53 && rounded === Number(value.toPrecision(15));
  return `${exact ? '' : '≈ '}${groupDigits(String(rounded))}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return bytes === 1 ? '1 byte' : `${bytes} bytes`;
  const short = Number(bytes.toPrecision(3));
  const power = Math.min(4, Math.floor(Math.log10(short) / 3));
  return `${short / 1000 ** power} ${['kB', 'MB', 'GB', 'TB'][power - 1]}`;
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** For the ticks of an axis, which are round numbers. */
export const formatTick = (value: number): string => compact.format(value);
