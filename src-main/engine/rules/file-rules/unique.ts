import { counted } from '@shared/wording';
import { fileRule } from '../built-in';
import { passOrFail } from '../logic';

export const unique = fileRule({
  name: 'unique',
  title: 'Has no repeated value',
  description: 'No value in the column repeats.',
  sentence: (subject) => `No ${subject} repeats`,
  judge({ variable: { countDistinct, countUnique }, column }) {
    const repeated = countDistinct - countUnique;
    return passOrFail(repeated === 0, `${counted(repeated, 'value repeats', 'values repeat')}.`, [
      { kind: 'repeated', column },
    ]);
  },
});
