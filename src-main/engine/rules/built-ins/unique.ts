import { counted } from '@shared/wording';
import { allOf, sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import type { Column } from '../column';
import { firstOf, invalid, missing, passOrFail } from '../logic';
import { fromProfile } from './from-profile';

const noRepeats = fromProfile({
  name: 'unique',
  title: 'Has no repeated value',
  description: 'No value in the column repeats.',
  sentence: (subject) => `No ${subject} repeats`,
  judge({ variable: { countDistinct, countUnique }, column }) {
    const repeated = countDistinct - countUnique;
    const message = `${counted(repeated, 'value repeats', 'values repeat')}.`;
    return passOrFail(repeated === 0, message, [{ kind: 'repeated', column }]);
  },
});

export const unique = builtIn({
  name: 'unique',
  title: 'Is unique',
  description:
    'The value, or the combination of values, occurs once. Every row of a repeated group fails, unless all of its cells are missing.',
  group: 'values',
  inputs: { value: null },
  moreColumns: true,
  fileLevel: noRepeats,
  sentence: (subject, _, columns) => `${subject} ${columns.length > 1 ? 'are unique together' : 'is unique'}`,
  compile(columns, _, plan) {
    const blank = { ...missing, when: allOf(columns.map((column) => column.missing)) };
    const settlesIt = ({ variable: { countUnique, countDistinct, countMissing } }: Column) =>
      countUnique !== undefined && countUnique === countDistinct && (columns.length === 1 || countMissing === 0);
    if (columns.some(settlesIt)) return firstOf([blank]);
    const keys = columns.flatMap((column) => column.identity);
    const rows = plan.rows(sql`NOT ${blank.when}`);
    const [repeated] = plan.lookUp(keys, sql`SELECT ${keys}, true FROM ${rows} GROUP BY ${keys} HAVING count(*) > 1`);
    return firstOf([
      blank,
      invalid(repeated!, 'REPEATED', `Another row has the same ${columns.map(({ name }) => name).join(' and ')}.`),
    ]);
  },
});
