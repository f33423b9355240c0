import { indexOfName } from '@shared/columns/names';
import { builtIn, listed } from '../built-in';
import { passOrFail } from '../logic';
import { parameter, withDefault } from '../parameters';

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
  compile(_, { list, allow_other_fields }, { table: { columns, variables } }) {
    const found = list.map((name) => indexOfName(columns, name));
    const absent = list.filter((_, place) => found[place]! < 0);
    const others = allow_other_fields
      ? []
      : columns.filter((_, index) => !found.includes(index) && !variables[index]!.overflow);
    const faults = [
      absent.length > 0 && `Absent: ${listed(absent)}.`,
      others.length > 0 && `Not expected: ${listed(others)}.`,
    ].filter(Boolean);
    return passOrFail(faults.length === 0, faults.join(' ') || 'The columns are as expected.');
  },
});
