import { passOrFail } from '../logic';
import { parameter } from '../parameters';
import { fromProfile, isWithin, shareOf } from './from-profile';

export const maxNullPercent = fromProfile({
  name: 'max_null_percent',
  title: 'Is mostly filled',
  description: 'At most a percentage of the column is missing.',
  parameters: { max: parameter.percent('Most missing, in percent') },
  sentence: (subject, { max }) => `At most ${max}% of ${subject} is missing`,
  judge: ({ variable: { countMissing }, column, profile: { countRows } }, { max }) =>
    passOrFail(
      isWithin(countMissing, countRows, max),
      `${shareOf(countMissing, countRows)} is missing; the limit is ${max}%.`,
      [{ kind: 'missing', column }],
    ),
});
