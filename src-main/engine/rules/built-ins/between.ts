import { builtIn } from '../built-in';
import { limitOf } from '../comparing';
import { judge } from '../logic';
import { parameter, withDefault } from '../parameters';
import { outside, relation } from './bounds';

export const between = builtIn({
  name: 'between',
  title: 'Is in a range',
  description: 'The number lies between two limits.',
  group: 'values',
  inputs: { value: 'DECIMAL' },
  parameters: {
    min: parameter.number('Lowest'),
    max: parameter.number('Highest'),
    inclusive_min: withDefault(parameter.boolean('The lowest itself passes'), true),
    inclusive_max: withDefault(parameter.boolean('The highest itself passes'), true),
  },
  objection: ({ min, max }) => min > max && 'min is above max.',
  sentence: (subject, { min, max, inclusive_min, inclusive_max }) =>
    inclusive_min && inclusive_max
      ? `${subject} is from ${min} to ${max}`
      : `${subject} is ${relation('above', inclusive_min)} ${min} and ${relation('below', inclusive_max)} ${max}`,
  compile: ([{ number }], { min, max, inclusive_min, inclusive_max }) =>
    judge(
      [number],
      outside(number, 'above', inclusive_min, limitOf(min)),
      outside(number, 'below', inclusive_max, limitOf(max)),
    ),
});
