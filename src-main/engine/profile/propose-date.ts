import type { Question } from '@shared/profile';
import { formatCount } from '@shared/wording';
import { matches, sql } from '../sql/sql';
import { datePattern, hasZone, numericDatePattern } from '../values/date';
import type { Evidence, Proposal } from './evidence';
import { cellsIn } from './shapes';

type DateOrder = 'dmy' | 'mdy';
const orderNames = { dmy: 'day first', mdy: 'month first' };
const isDate = new RegExp(`^${datePattern}$`, 'i');
const isNumericDate = new RegExp(`^\\D*${numericDatePattern}(?!\\d)`);

const ask = (message: string, assumed: DateOrder): Question => ({
  message: `${message} They were read ${orderNames[assumed]}.`,
  choices: [
    { label: 'Day first', settings: { dateOrder: 'dmy' }, assumed: assumed === 'dmy' },
    { label: 'Month first', settings: { dateOrder: 'mdy' }, assumed: assumed === 'mdy' },
  ],
});

/** One order holds for the whole column: the one that more of its dates demand. */
async function chooseOrder(
  { session, counts, conventions }: Evidence,
  example: string,
): Promise<Pick<Proposal, 'dateOrder' | 'question'>> {
  const [pastTwelve, upToTwelve] = ['(?:1[3-9]|2\\d|3[01])', '(?:0?[1-9]|1[0-2])'];
  const cellsWith = (first: string, second: string) =>
    sql`coalesce(sum(n) FILTER (${matches(sql`text`, `(?s)\\D*${first}[-/.] ?${second}[-/.] ?\\d\\d.*`)}), 0)`;
  const { dmy, mdy } = await session.one<Record<DateOrder, number>>(
    sql`SELECT ${cellsWith(pastTwelve, upToTwelve)} AS dmy, ${cellsWith(upToTwelve, pastTwelve)} AS mdy FROM ${counts}`,
  );
  const assumed = conventions.dateOrder ?? (conventions.semicolons || !example.includes('/') ? 'dmy' : 'mdy');
  const dateOrder = dmy > mdy ? 'dmy' : mdy > dmy ? 'mdy' : assumed;
  if (dmy === 0 && mdy === 0) {
    return {
      dateOrder,
      question: ask(`Dates such as ${example.trim()} could have the day or the month first.`, dateOrder),
    };
  }
  if (dmy > 0 && mdy > 0) {
    const message = `The dates disagree: ${formatCount(dmy)} must have the day first, and ${formatCount(mdy)} the month.`;
    return { dateOrder, question: ask(message, dateOrder) };
  }
  return { dateOrder };
}

export async function proposeDate(evidence: Evidence): Promise<Proposal | null> {
  const { shapes, filled, settings } = evidence;
  const dates = shapes.filter(({ example, least }) => isDate.test(example) || isDate.test(least));
  if (!settings.type && cellsIn(dates) <= filled / 2) return null;

  const type = settings.type ?? (dates.some(({ pattern }) => pattern.includes(':')) ? 'datetime' : 'date');
  const plainShape = type === 'date' ? /^9999-99-99$/ : /^9999-99-99([A ]99:99(:99(\.9{1,6})?)?)?$/;
  const numeric = dates.find(({ example }) => isNumericDate.test(example));
  return {
    type,
    plain: shapes.every(({ pattern }) => plainShape.test(pattern)),
    ...(dates.some(({ example }) => hasZone(example)) ? { zoned: true } : {}),
    ...(settings.dateOrder
      ? { dateOrder: settings.dateOrder }
      : numeric && (await chooseOrder(evidence, numeric.example))),
  };
}
