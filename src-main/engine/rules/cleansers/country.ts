import { countryCode } from '../../formats/places';
import { cleanser } from '../cleanser';
import { reformatted } from './characters';

export const country = cleanser({
  name: 'cleanse_country',
  title: 'Country code',
  description: 'Gives the two-letter ISO 3166 code of a country, from its English name or its code.',
  field: 'country',
  suits: ['country'],
  tags: { ...reformatted, UNKNOWN_COUNTRY: 'It is not the English name or the code of exactly one country.' },
  prepare: () => (text) => {
    const code = countryCode(text);
    return code ? { text: code, changes: ['REFORMATTED'] } : { invalid: 'UNKNOWN_COUNTRY' };
  },
});
