import { cleanser } from '../cleanser';
import { reformatted, typedDigits } from './characters';

export const ssn = cleanser({
  name: 'cleanse_ssn',
  title: 'US Social Security number',
  description: 'Writes a number as 123-45-6789, and rejects those that are never issued.',
  field: 'ssn',
  suits: ['ssn'],
  tags: {
    ...reformatted,
    NOT_DIGITS: 'It has characters other than digits and separators.',
    WRONG_LENGTH: 'It does not have nine digits.',
    NEVER_ISSUED: 'It starts with 000, 666 or 9, or one of its groups is all zeros.',
  },
  clean: '(?:[1-578][0-9]{2}|0[1-9][0-9]|6[0-57-9][0-9])-(?:0[1-9]|[1-9][0-9])-(?:[1-9][0-9]{3}|0[1-9][0-9]{2})',
  prepare: () => (text) => {
    const digits = typedDigits(text).replace(/[ ./-]/g, '');
    if (/\D/.test(digits)) return { invalid: 'NOT_DIGITS' };
    if (digits.length !== 9) return { invalid: 'WRONG_LENGTH' };
    if (/^(000|666|9|...00)|0000$/.test(digits)) return { invalid: 'NEVER_ISSUED' };
    return { text: `${digits.slice(0, 3)}-${digits.slice(3, 5)}-${digits.slice(5)}`, changes: ['REFORMATTED'] };
  },
});
