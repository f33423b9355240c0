import { counted, formatCount } from '@shared/wording';
import { sql } from '../../sql/sql';
import { builtIn, listed } from '../built-in';
import { verdict } from '../logic';
import { optional, parameter, withDefault } from '../parameters';
import { indexOfName } from '../scope';

export const rowCount = builtIn({
  name: 'rowCount',
  title: 'Has enough rows',
  description: 'The number of rows is within limits.',
  group: 'table',
  inputs: {},
  parameters: { min: withDefault(parameter.count('Fewest rows'), 0), max: optional(parameter.count('Most rows')) },
  objection: ({ min, max = Infinity }) => min > max && 'min is above max.',
  sentence: (_, { min, max }) =>
    `There are ${max === undefined ? `at least ${counted(min, 'row')}` : `${formatCount(min)} to ${counted(max, 'row')}`}`,
  async compile(_, { min, max = Infinity }, scope) {
    const { count } = await scope.environment.session.one<{ count: number }>(
      sql`SELECT count(*) AS count FROM ${scope.rows()}`,
    );
    return verdict(count >= min && count <= max, `There ${count === 1 ? 'is' : 'are'} ${counted(count, 'row')}.`);
  },
});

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
  async compile([column], { max_age, unit }, scope) {
    const { value } = column.as('DATETIME');
    const now = Date.parse(scope.environment.now);
    const { latest } = await scope.environment.session.one<{ latest: number | null }>(
      sql`SELECT max(epoch_ms(${value})) AS latest FROM ${scope.rows(sql`epoch_ms(${value}) <= ${now}`)}`,
    );
    if (latest === null) return verdict(false, `${column.name} has no time in the past.`);
    const age = (now - latest) / (unit === 'days' ? 86_400_000 : 3_600_000);
    return verdict(age <= max_age, `The latest is ${Math.ceil(age * 10) / 10} ${unit} old.`);
  },
});

export const expectedSchema = builtIn({
  name: 'expectedSchema',
  title: 'Has the expected columns',
  description: 'The table has every column in a list, in any order.',
  group: 'table',
  inputs: {},
  parameters: {
    list: parameter.list('Columns'),
    allow_other_fields: withDefault(parameter.boolean('Other columns are allowed'), false),
  },
  sentence: (_, { list, allow_other_fields }) =>
    `The columns ${allow_other_fields ? 'include' : 'are'} ${listed(list)}`,
  compile(_, { list, allow_other_fields }, { table: { columns } }) {
    const found = list.map((name) => indexOfName(columns, name));
    const absent = list.filter((_, place) => found[place]! < 0);
    const others = allow_other_fields ? [] : columns.filter((_, index) => !found.includes(index));
    const faults = [
      absent.length > 0 && `Absent: ${listed(absent)}.`,
      others.length > 0 && `Not expected: ${listed(others)}.`,
    ].filter(Boolean);
    return verdict(faults.length === 0, faults.join(' ') || 'The columns are as expected.');
  },
});
