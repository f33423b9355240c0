import { sql } from '../../sql/sql';
import { isTemporal } from '../../values/value';
import { builtIn } from '../built-in';
import { alike, compared } from '../comparing';
import { invalid, judge } from '../logic';
import { parameter, withDefault } from '../parameters';
import { outside, relation, type Side } from './bounds';

const field_name = parameter.column('Other column');

const ordered = (name: string, side: Side) =>
  builtIn({
    name,
    title: `Is ${side} another column`,
    description: `The number or time is ${side} that of another column, or equal to it unless inclusive is false.`,
    group: 'rows',
    inputs: { value: null },
    parameters: { field_name, inclusive: withDefault(parameter.boolean('Equal values pass'), true) },
    sentence: (subject, { field_name, inclusive }) => `${subject} is ${relation(side, inclusive)} ${field_name}`,
    compile([column], { field_name, inclusive }, plan) {
      const pair = [column, plan.column(field_name)];
      const times = pair.some(({ type }) => isTemporal(type));
      const values = pair.map((each) => (times ? each.as('DATETIME') : each.number));
      return judge(values, outside(values[0]!, side, inclusive, values[1]!));
    },
  });

export const greaterThanField = ordered('greaterThanField', 'above');
export const lessThanField = ordered('lessThanField', 'below');

export const equalToField = builtIn({
  name: 'equalToField',
  title: 'Equals another column',
  description: 'The two are equal: as numbers or times if both columns hold those, and otherwise as text.',
  group: 'rows',
  inputs: { value: null },
  parameters: { field_name },
  sentence: (subject, { field_name }) => `${subject} equals ${field_name}`,
  compile([column], { field_name }, plan) {
    const [a, b] = alike(column, plan.column(field_name));
    return judge([a, b], invalid(compared(a, sql`<>`, b), 'NOT_EQUAL', `${a.name} differs from ${b.name}.`));
  },
});
