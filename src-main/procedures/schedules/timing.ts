import { Cron } from 'croner';
import { AssayError } from '@shared/errors';
import type { Timing } from '@shared/schedules/schedule';

const [minuteMs, hourMs, dayMs] = [60_000, 3_600_000, 86_400_000];
const weekdays = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const intoDay = (time: string) => Date.parse(`1970-01-01T${time}Z`);

function nextByCron(expression: string, after: number): number | undefined {
  const malformed = (why: string) =>
    new AssayError(
      'invalid_input',
      `"${expression}" is not a cron expression: ${why}. Give the minute, hour, day of the month, month and day of the week, as in "0 0 * * *".`,
    );
  const fields = expression.split(/\s+/).filter(Boolean);
  if (fields.length !== 5) throw malformed(`it needs 5 fields, and has ${fields.length}`);
  // The library would take it for a single date.
  if (expression.includes(':')) throw malformed('it holds a colon');
  try {
    return new Cron(fields.join(' '), { utcOffset: 0 }).nextRun(new Date(after))?.getTime();
  } catch (error) {
    throw malformed((error as Error).message.replace(/^CronPattern: |\.$/g, ''));
  }
}

/** Cron cannot say "every 5 days", since its steps start afresh each month, so intervals are counted here. */
function next(timing: Timing, since: number, after: number): number | undefined {
  const stepping = (unit: number, every: number, offset: number) => {
    const first = since - (since % unit) + offset;
    return first + Math.max(0, Math.floor((after - first) / (unit * every)) + 1) * unit * every;
  };
  switch (timing.kind) {
    case 'hourly':
      return stepping(hourMs, timing.every, timing.minute * minuteMs);
    case 'daily':
      return stepping(dayMs, timing.every, intoDay(timing.time));
    case 'weekly':
      return nextByCron(`${timing.time.split(':').reverse().join(' ')} * * ${timing.days.join()}`, after);
    case 'monthly':
      for (let month = new Date(since).getUTCMonth(); ; month += timing.every) {
        const year = new Date(since).getUTCFullYear();
        const time = Math.min(Date.UTC(year, month, timing.day), Date.UTC(year, month + 1, 0)) + intoDay(timing.time);
        if (time > after) return time;
      }
    case 'cron':
      return nextByCron(timing.expression, after);
  }
}

/** The times that follow `after`, for a timing that was set at `since`. */
export function nextRuns(timing: Timing, since: string, after: string, count: number): string[] {
  const times: string[] = [];
  let time: number | undefined = Date.parse(after);
  while (times.length < count && (time = next(timing, Date.parse(since), time)) !== undefined)
    times.push(new Date(time).toISOString());
  return times;
}

export function describeTiming(timing: Timing): string {
  const every = (count: number, unit: string) => (count === 1 ? `Every ${unit}` : `Every ${count} ${unit}s`);
  switch (timing.kind) {
    case 'hourly':
      return `${every(timing.every, 'hour')} at minute ${timing.minute}`;
    case 'daily':
      return `${every(timing.every, 'day')} at ${timing.time} UTC`;
    case 'weekly':
      return `Every ${new Intl.ListFormat('en-GB').format(weekdays.filter((_, day) => timing.days.includes(day)))} at ${timing.time} UTC`;
    case 'monthly':
      return `${every(timing.every, 'month')} on day ${timing.day} at ${timing.time} UTC`;
    case 'cron':
      return `${timing.expression} (cron, UTC)`;
  }
}
