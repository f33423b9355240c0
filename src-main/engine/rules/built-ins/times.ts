import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { invalid, judge } from '../logic';
import { parameter } from '../parameters';

const isDay = (iso: string) => iso.length === 10;
/** A time with no zone is in UTC, like the cells that it is compared with. */
const instantOf = (iso: string) => new Date(isDay(iso) || /(Z|[-+]\d\d:\d\d)$/.test(iso) ? iso : `${iso}Z`);
export const timeLiteral = (iso: string) => sql`${instantOf(iso).toISOString().slice(0, -1)}::TIMESTAMP`;

export const notFuture = builtIn({
  name: 'notFuture',
  title: 'Is not in the future',
  description: 'The time is not after now. A time with no zone is taken to be in UTC.',
  group: 'values',
  inputs: { value: 'DATETIME' },
  sentence: (subject) => `${subject} is not in the future`,
  compile([column], _, { context }) {
    const time = column.as('DATETIME');
    return judge(
      [time],
      invalid(
        sql`${time.value} > ${context.reused ? sql`now()::TIMESTAMP` : timeLiteral(context.now)}`,
        'IN_FUTURE',
        `${time.name} is in the future.`,
      ),
    );
  },
});

export const betweenTimes = builtIn({
  name: 'betweenTimes',
  title: 'Is in a period',
  description: 'The time lies between two others, both included. A day given as the end means all of that day.',
  group: 'values',
  inputs: { value: 'DATETIME' },
  parameters: { min_time: parameter.time('Earliest'), max_time: parameter.time('Latest') },
  objection: ({ min_time, max_time }) =>
    instantOf(isDay(max_time) ? min_time.slice(0, 10) : min_time) > instantOf(max_time) &&
    'min_time is after max_time.',
  sentence: (subject, { min_time, max_time }) => `${subject} is from ${min_time} to ${max_time}`,
  compile([column], { min_time, max_time }) {
    const time = column.as('DATETIME');
    const end = isDay(max_time) ? sql`${time.value}::DATE` : time.value;
    return judge(
      [time],
      invalid(sql`${time.value} < ${timeLiteral(min_time)}`, 'TOO_EARLY', `${time.name} is before ${min_time}.`),
      invalid(sql`${end} > ${timeLiteral(max_time)}`, 'TOO_LATE', `${time.name} is after ${max_time}.`),
    );
  },
});

const strictly = (side: 'after' | 'before') =>
  builtIn({
    name: `${side}DateTime`,
    title: `Is ${side} a time`,
    description: `The time is strictly ${side} another. A day stands for its midnight.`,
    group: 'values',
    inputs: { value: 'DATETIME' },
    parameters: { datetime: parameter.time('Time') },
    sentence: (subject, { datetime }) => `${subject} is ${side} ${datetime}`,
    compile([column], { datetime }) {
      const time = column.as('DATETIME');
      const [fails, tag] = side === 'after' ? [sql`<=`, 'TOO_EARLY'] : [sql`>=`, 'TOO_LATE'];
      return judge(
        [time],
        invalid(sql`${time.value} ${fails} ${timeLiteral(datetime)}`, tag, `${time.name} is not ${side} ${datetime}.`),
      );
    },
  });

export const afterDateTime = strictly('after');
export const beforeDateTime = strictly('before');
