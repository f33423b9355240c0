import { AssayError } from '@shared/errors';
import { countryCode } from '../../formats/places';
import { cleanser } from '../cleanser';
import { optional, parameter } from '../parameters';
import { reformatted } from './characters';
import { phoneParts, phoneTags } from './phone-parts';

export const phone = cleanser({
  name: 'cleanse_phone',
  title: 'Phone number of any country',
  description: 'Writes a number in the international form E.164, such as +442079460958, and keeps its extension.',
  field: 'phone',
  suits: ['phone'],
  tags: {
    ...reformatted,
    ...phoneTags,
    NO_COUNTRY_CODE: 'It does not start with + and a country code, and the check has no default country.',
    UNKNOWN_COUNTRY_CODE: 'Its country code is not in use.',
    NOT_IN_NUMBERING_PLAN: 'Its country has no such numbers.',
  },
  parameters: { default_country: optional(parameter.text('Country of numbers with no country code')) },
  async prepare({ default_country: given }) {
    const library = await import('libphonenumber-js/max');
    const code = given?.trim() ? (countryCode(given) ?? given) : undefined;
    if (code !== undefined && !library.isSupportedCountry(code))
      throw new AssayError('invalid_input', 'The parameter default_country: must be a country, such as GB or Germany.');
    return (text) => {
      const parts = phoneParts(text);
      if (!parts) return { invalid: 'NOT_A_PHONE_NUMBER' };
      const number = parts.number.replace(/^\(\+/, '+');
      if (!code && !number.startsWith('+')) return { invalid: 'NO_COUNTRY_CODE' };
      const parsed = library.parsePhoneNumberFromString(number, code);
      if (parsed?.isValid()) return { text: parsed.number + parts.suffix, changes: ['REFORMATTED'] };
      const fault = library.validatePhoneNumberLength(number, code);
      if (fault === 'TOO_SHORT' || fault === 'TOO_LONG') return { invalid: fault };
      if (fault === 'NOT_A_NUMBER') return { invalid: 'NOT_A_PHONE_NUMBER' };
      return { invalid: fault === 'INVALID_COUNTRY' ? 'UNKNOWN_COUNTRY_CODE' : 'NOT_IN_NUMBERING_PLAN' };
    };
  },
});
