import { allOf, sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { invalid, judge } from '../logic';

export const unique = builtIn({
  name: 'unique',
  title: 'Is unique',
  description: 'The value, or the combination of values, occurs once. Every row of a repeated group fails.',
  group: 'values',
  inputs: { value: null },
  moreColumns: true,
  sentence: (subject, _, columns) => `${subject} ${columns.length > 1 ? 'are unique together' : 'is unique'}`,
  compile(columns, _, scope) {
    const texts = columns.map((column) => column.as('STRING'));
    if (
      columns.some(
        ({ variable }) => variable.countUnique !== undefined && variable.countUnique === variable.countDistinct,
      )
    )
      return judge(texts);
    const keys = columns.flatMap((column) => column.identity);
    const rows = scope.rows(allOf(texts.map(({ missing }) => sql`NOT ${missing}`)));
    const [repeated] = scope.lookUp(keys, sql`SELECT ${keys}, true FROM ${rows} GROUP BY ${keys} HAVING count(*) > 1`);
    return judge(
      texts,
      invalid(repeated!, 'REPEATED', `Another row has the same ${columns.map(({ name }) => name).join(' and ')}.`),
    );
  },
});
