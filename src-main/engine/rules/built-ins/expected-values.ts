import { anyOf, sql } from '../../sql/sql';
import { isNumeric } from '../../values/value';
import { builtIn, listed } from '../built-in';
import { invalid, judge } from '../logic';
import { parameter } from '../parameters';

export const expectedValues = builtIn({
  name: 'expectedValues',
  title: 'Is one of a list',
  description: 'The value is in the list, case and spaces included. In a column of numbers, 1 and 1.00 are one value.',
  group: 'values',
  inputs: { value: null },
  parameters: { list: parameter.list('Values') },
  objection: ({ list }) => list.length === 0 && 'The list is empty.',
  sentence: (subject, { list }) => `${subject} is ${listed(list, 'or')}`,
  compile([column], { list }) {
    const numbers = isNumeric(column.type) ? list.filter((item) => /^-?\d{1,15}(\.\d+)?$/.test(item)).map(Number) : [];
    const found = anyOf([
      sql`${column.text} IN (${list})`,
      ...(numbers.length > 0 ? [sql`${column.own} IN (${numbers})`] : []),
    ]);
    return judge(
      [column.as('STRING')],
      invalid(sql`${found} IS NOT TRUE`, 'UNEXPECTED_VALUE', `${column.name} is not one of the expected values.`),
    );
  },
});
