import { counted, formatCount } from '@shared/wording';
import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { invalid, judge } from '../logic';
import { optional, parameter, withDefault } from '../parameters';

export const timeDistributionSize = builtIn({
  name: 'timeDistributionSize',
  title: 'Has enough rows in each period',
  description: 'Every hour, day, month or year from the first time to the last holds a number of rows within limits.',
  group: 'table',
  inputs: { value: 'DATETIME' },
  parameters: {
    interval_name: parameter.choice('Period', ['hour', 'day', 'month', 'year']),
    min_size: withDefault(parameter.count('Fewest rows'), 0),
    max_size: optional(parameter.count('Most rows')),
    partial_ends: withDefault(parameter.boolean('The first and last periods may have fewer'), false),
  },
  objection: ({ min_size, max_size = Infinity }) => min_size > max_size && 'min_size is above max_size.',
  sentence: (subject, { interval_name, min_size, max_size }) =>
    `Each ${interval_name} of ${subject} has ${max_size === undefined ? `at least ${counted(min_size, 'row')}` : `${formatCount(min_size)} to ${counted(max_size, 'row')}`}`,
  async compile([column], { interval_name: unit, min_size, max_size = Infinity, partial_ends }, plan) {
    const time = column.as('DATETIME');
    const period = sql`date_trunc(${unit}, ${time.value})`;
    const sizes = sql`SELECT ${period} AS period, count(*) AS size,
        period IN (min(period) OVER (), max(period) OVER ()) AS isEnd
      FROM ${plan.rows(sql`${time.value} IS NOT NULL`)} GROUP BY period`;
    const [size, isEnd] = plan.lookUp([period], sizes, 2);
    const { filled, all } = await plan.context.session.one<{ filled: number; all: number }>(
      sql`SELECT count(*) AS filled, coalesce(date_diff(${unit}, min(period), max(period)) + 1, 0) AS "all" FROM (${sizes})`,
    );
    const logic = judge(
      [time],
      invalid(
        sql`${size!} < ${min_size} AND NOT (${partial_ends} AND ${isEnd!})`,
        'TOO_FEW',
        `Its ${unit} has fewer than ${counted(min_size, 'row')}.`,
      ),
      invalid(sql`${size!} > ${max_size}`, 'TOO_MANY', `Its ${unit} has more than ${counted(max_size, 'row')}.`),
    );
    if (min_size === 0 || filled === all) return logic;
    const message = `${counted(all - filled, unit)} ${all - filled === 1 ? 'has' : 'have'} no rows.`;
    return { ...logic, shortfall: { message, share: filled / all } };
  },
});
