import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { limitOf } from '../comparing';
import { invalid, judge } from '../logic';
import { parameter, withDefault } from '../parameters';
import { outside, relation, type Side } from './bounds';

const limit = (name: string, side: Side) =>
  builtIn({
    name,
    title: `Is ${side} a number`,
    description: `The number is ${side} a limit, or equal to it unless inclusive is false.`,
    group: 'values',
    inputs: { value: 'DECIMAL' },
    parameters: {
      value: parameter.number('Limit'),
      inclusive: withDefault(parameter.boolean('The limit itself passes'), true),
    },
    sentence: (subject, { value, inclusive }) => `${subject} is ${relation(side, inclusive)} ${value}`,
    compile: ([{ number }], { value, inclusive }) => judge([number], outside(number, side, inclusive, limitOf(value))),
  });

export const greaterThan = limit('greaterThan', 'above');
export const lessThan = limit('lessThan', 'below');

export const notNegative = builtIn({
  name: 'notNegative',
  title: 'Is not negative',
  description: 'The number is 0 or more.',
  group: 'values',
  inputs: { value: 'DECIMAL' },
  sentence: (subject) => `${subject} is not negative`,
  compile: ([{ name, number }]) =>
    judge([number], invalid(sql`${number.value} < 0`, 'NEGATIVE', `${name} is negative.`)),
});
