import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { compared } from '../comparing';
import { invalid, judge } from '../logic';

const kinds = [
  ['int', 'INTEGER', 'Whole numbers'],
  ['decimal', 'DECIMAL', 'Numbers'],
  ['date', 'DATETIME', 'Dates'],
  ['text', 'STRING', 'Texts'],
] as const;

const comparisons = [
  ['eq', sql`=`, 'equal to'],
  ['ne', sql`<>`, 'different from'],
  ['lt', sql`<`, 'less than'],
  ['le', sql`<=`, 'at most'],
  ['gt', sql`>`, 'more than'],
  ['ge', sql`>=`, 'at least'],
] as const;

export const comparePairs = kinds.flatMap(([kind, dataType, title]) =>
  comparisons.map(([suffix, operator, words]) =>
    builtIn({
      name: `compare_pair_${kind}_values_${suffix}`,
      title: `${title}: a is ${words} b`,
      description: `The first value is ${words} the second${dataType === 'STRING' ? ', character by character' : ''}.`,
      group: 'comparison',
      inputs: { in_value_a: dataType, in_value_b: dataType },
      sentence: (_, __, [a, b]) => `${a} is ${words} ${b}`,
      compile(columns) {
        const values = columns.map((column) =>
          dataType === 'DECIMAL' ? column.number : dataType === 'INTEGER' ? column.integer : column.as(dataType),
        );
        const [a, b] = [values[0]!, values[1]!];
        return judge(
          values,
          invalid(
            sql`NOT ${compared(a, operator, b)}`,
            `NOT_${suffix.toUpperCase()}`,
            `${a.name} is not ${words} ${b.name}.`,
          ),
        );
      },
    }),
  ),
);
