import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { invalid } from '../logic';
import { standardise, valueCleanser } from './standardise';

export const cleanseBoolean = builtIn({
  ...valueCleanser(
    'boolean',
    'True or false',
    'Writes yes, Y, T, 1 and the like as true, and their opposites as false.',
  ),
  compile([column]) {
    const { value, missing } = column.as('BOOLEAN');
    return standardise(column, 'out_boolean', missing, sql`${value}::VARCHAR`, [
      invalid(sql`true`, 'NOT_A_BOOLEAN', 'It cannot be read as true or false.'),
    ]);
  },
});
