import { builtIn } from '../built-in';
import { passOrFail } from '../logic';

export const requiredColumn = builtIn({
  name: 'required_column',
  title: 'Has a column',
  description: 'The file has the column.',
  group: 'table',
  inputs: { column: null },
  fromProfile: true,
  sentence: (subject) => `There is a column ${subject}`,
  ifAbsent: passOrFail(false, 'The column is absent.'),
  compile: () => passOrFail(true, 'The column is there.'),
});
