import { cleanser } from '../cleanser';
import { parameter, withDefault } from '../parameters';
import { reformatted, typedDigits } from './characters';

export const usaZip = cleanser({
  name: 'cleanse_usa_zip',
  title: 'US ZIP code',
  description: 'Writes a code as 02134 or 02134-1001.',
  field: 'zip',
  suits: ['postal_code'],
  tags: {
    ...reformatted,
    ZEROS_RESTORED: 'Leading zeros were put back.',
    TOO_SHORT: 'It has too few digits. A spreadsheet may have dropped its leading zeros.',
    NOT_A_ZIP_CODE: 'It is not five digits, or five and four, or it is below the lowest code.',
  },
  parameters: { restore_zeros: withDefault(parameter.boolean('Put back leading zeros'), false) },
  clean: '(?:[1-9][0-9]{4}|0[1-9][0-9]{3})(?:-[0-9]{4})?',
  prepare:
    ({ restore_zeros }) =>
    (text) => {
      const [, first, last] = /^(\d{3,5})(?: ?-? ?(\d{4}))?$/.exec(typedDigits(text)) ?? [];
      if (!first || Number(first) < 501) return { invalid: 'NOT_A_ZIP_CODE' };
      if (first.length < 5 && !restore_zeros) return { invalid: 'TOO_SHORT' };
      return {
        text: first.padStart(5, '0') + (last ? `-${last}` : ''),
        changes: [first.length < 5 ? 'ZEROS_RESTORED' : 'REFORMATTED'],
      };
    },
});
