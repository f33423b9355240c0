const moment = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const formatMoment = (iso: string): string => moment.format(new Date(iso));

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 100) return '<0.1 s';
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

const appointment = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

/** In local time, which it names, since a schedule is set in UTC. */
export const formatAppointment = (iso: string): string => appointment.format(new Date(iso));

const calendarDay = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** Takes a day such as `2024-05-31`. */
export const formatDay = (day: string): string => calendarDay.format(new Date(day));
