import type { FormatKind } from './number-format';

const dayMs = 86_400_000;
/** Under a format such as `h:mm`, fewer days than this are a sum of hours, and more are a date that is not shown. */
const mostClockDays = 1000;

/** As `-30:05:00.250`: hours go on past 24. */
function durationText(milliseconds: number): string {
  const length = Math.abs(milliseconds);
  const hours = String(Math.floor(length / 3_600_000)).padStart(2, '0');
  const rest = new Date(length % 3_600_000).toISOString().slice(13, -1).replace('.000', '');
  return `${milliseconds < 0 ? '-' : ''}${hours}${rest}`;
}

/** A workbook's count of days as an ISO date, a time or a duration, or nothing if it lies outside the calendar. */
export function serialText(serial: number, kind: FormatKind, from1904: boolean): string | undefined {
  const milliseconds = Math.round(serial * dayMs);
  if (!Number.isSafeInteger(milliseconds)) return undefined;
  const day = Math.floor(milliseconds / dayMs);
  // The 1900 system has no day 0, which is where a time without a date lies.
  if (kind === 'duration' || (kind === 'clock' && day < mostClockDays) || (day === 0 && !from1904))
    return durationText(milliseconds);
  // That system counts a 29 February 1900, which never was, so the days of 1900 before it count from one day later.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, day > 0 && day < 60 ? 31 : 30);
  const time = new Date(epoch + milliseconds);
  if (!(time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999)) return undefined;
  const iso = time.toISOString().replace(/(\.000)?Z$/, '');
  return day === 60 && !from1904 ? iso.replace('02-28', '02-29') : iso;
}
