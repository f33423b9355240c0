import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { passOrFail } from '../logic';
import { parameter, withDefault } from '../parameters';

export const freshness = builtIn({
  name: 'freshness',
  title: 'Is recent',
  description: 'The latest time that is not in the future is no older than a limit.',
  group: 'table',
  inputs: { value: 'DATETIME' },
  parameters: {
    max_age: parameter.amount('Greatest age'),
    unit: withDefault(parameter.choice('Unit', ['hours', 'days']), 'days'),
  },
  sentence: (subject, { max_age, unit }) =>
    `The latest ${subject} is at most ${max_age} ${max_age === 1 ? unit.slice(0, -1) : unit} old`,
  async compile([column], { max_age, unit }, plan) {
    const { value } = column.as('DATETIME');
    const now = Date.parse(plan.context.now);
    const { latest } = await plan.context.session.one<{ latest: number | null }>(
      sql`SELECT max(epoch_ms(${value})) AS latest FROM ${plan.rows(sql`epoch_ms(${value}) <= ${now}`)}`,
    );
    if (latest === null) return passOrFail(false, `${column.name} has no time in the past.`);
    const age = (now - latest) / (unit === 'days' ? 86_400_000 : 3_600_000);
    return passOrFail(age <= max_age, `The latest is ${Math.ceil(age * 10) / 10} ${unit} old.`);
  },
});
