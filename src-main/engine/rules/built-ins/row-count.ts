import { counted, formatCount } from '@shared/wording';
import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { passOrFail } from '../logic';
import { optional, parameter, withDefault } from '../parameters';

export const rowCount = builtIn({
  name: 'rowCount',
  title: 'Has enough rows',
  description: 'The number of rows is within limits.',
  group: 'table',
  inputs: {},
  parameters: { min: withDefault(parameter.count('Fewest rows'), 0), max: optional(parameter.count('Most rows')) },
  objection: ({ min, max = Infinity }) => min > max && 'min is above max.',
  sentence: (_, { min, max }) =>
    max === undefined
      ? `There ${min === 1 ? 'is' : 'are'} at least ${counted(min, 'row')}`
      : `There are ${formatCount(min)} to ${counted(max, 'row')}`,
  async compile(_, { min, max = Infinity }, plan) {
    const judged = (count: number, lead: string) =>
      passOrFail(count >= min && count <= max, `${lead} ${counted(count, 'row')}.`);
    const { countSourceRows, rowCount: countRead } = plan.table;
    const { count } = await plan.context.session.one<{ count: number }>(
      sql`SELECT count(*) AS count FROM ${plan.rows()}`,
    );
    // A filter that leaves rows out can be counted only among those that were read.
    if (countSourceRows !== undefined && count === countRead) return judged(countSourceRows, 'The whole source has');
    return judged(count, count === 1 ? 'There is' : 'There are');
  },
});
