import { allOf } from '../../sql/sql';
import { builtIn } from '../built-in';
import { firstOf, invalid, missing } from '../logic';

export const notNull = builtIn({
  name: 'notNull',
  title: 'Is filled',
  description: 'None of the columns is missing.',
  group: 'values',
  inputs: { value: null },
  moreColumns: true,
  sentence: (subject, _, columns) => `${subject} ${columns.length > 1 ? 'are' : 'is'} filled`,
  compile: (columns) =>
    firstOf(columns.map((column) => invalid(column.missing, missing.tag, `${column.name} is missing.`))),
});

export const anyNotNull = builtIn({
  name: 'anyNotNull',
  title: 'At least one is filled',
  description: 'At least one of the columns is filled.',
  group: 'rows',
  inputs: { value: null },
  moreColumns: true,
  sentence: (subject) => `At least one of ${subject} is filled`,
  compile: (columns) =>
    firstOf([invalid(allOf(columns.map((column) => column.missing)), missing.tag, 'All of the columns are missing.')]),
});
