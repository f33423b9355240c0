import { fileRule } from '../built-in';
import { verdict } from '../logic';

export const requiredColumn = fileRule({
  name: 'required_column',
  title: 'Has a column',
  description: 'The file has the column.',
  sentence: (subject) => `There is a column ${subject}`,
  ifAbsent: verdict(false, 'The column is absent.'),
  judge: () => verdict(true, 'The column is there.'),
});
