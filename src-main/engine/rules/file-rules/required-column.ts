import { fileRule } from '../built-in';
import { passOrFail } from '../logic';

export const requiredColumn = fileRule({
  name: 'required_column',
  title: 'Has a column',
  description: 'The file has the column.',
  sentence: (subject) => `There is a column ${subject}`,
  ifAbsent: passOrFail(false, 'The column is absent.'),
  judge: () => passOrFail(true, 'The column is there.'),
});
