import { counted, formatCount } from '@shared/wording';
import { passOrFail } from '../logic';
import { parameter } from '../parameters';
import { fromProfile } from './from-profile';

export const maxDuplicateRows = fromProfile({
  name: 'max_duplicate_rows',
  title: 'Has few duplicate rows',
  description: 'At most a number of whole rows repeat an earlier one.',
  inputs: {},
  parameters: { max: parameter.count('Most duplicate rows') },
  sentence: (_, { max }) => `At most ${counted(max, 'row is a duplicate', 'rows are duplicates')}`,
  judge: ({ profile: { countDuplicateRows: count } }, { max }) =>
    passOrFail(
      count <= max,
      `${counted(count, 'row repeats', 'rows repeat')} an earlier one; the limit is ${formatCount(max)}.`,
      [{ kind: 'duplicateRows' }],
    ),
});
