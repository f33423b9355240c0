import { builtIn } from '../built-in';
import { dataTypeOf } from '../column';
import { judge, typeNames } from '../logic';
import { parameter } from '../parameters';

export const isType = builtIn({
  name: 'isType',
  title: 'Is of a type',
  description: 'Each filled cell can be read as the type.',
  group: 'values',
  inputs: { value: null },
  parameters: { type: parameter.choice('Type', ['integer', 'number', 'boolean', 'date', 'datetime']) },
  sentence: (subject, { type }) => `${subject} is ${typeNames[dataTypeOf[type]]}`,
  compile: ([column], { type }) => judge([type === 'integer' ? column.integer : column.as(dataTypeOf[type])]),
});
