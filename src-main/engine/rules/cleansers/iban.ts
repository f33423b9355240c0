import { countrySpecs, isValidIBAN } from 'ibantools';
import { cleanser } from '../cleanser';
import { reformatted, typed } from './characters';

export const iban = cleanser({
  name: 'cleanse_iban',
  title: 'IBAN',
  description: 'Writes an account number in capitals without spaces, and tests its length and check digits.',
  field: 'iban',
  suits: ['iban'],
  tags: {
    ...reformatted,
    NOT_AN_IBAN: 'It is not the code of a country that has IBANs, followed by two digits and then letters and digits.',
    WRONG_LENGTH: 'It is not as long as the IBANs of its country.',
    BAD_CHECK_DIGITS: 'Its check digits, or the form of its account number, are wrong.',
  },
  prepare: () => (text) => {
    const code = typed(text).replace(/^iban:?|[ .-]/gi, '');
    const account = /^[a-z]{2}\d\d[a-z\d]+$/i.test(code) ? code.toUpperCase() : '';
    const length = countrySpecs[account.slice(0, 2)]?.chars;
    if (!length) return { invalid: 'NOT_AN_IBAN' };
    if (account.length !== length) return { invalid: 'WRONG_LENGTH' };
    return isValidIBAN(account) ? { text: account, changes: ['REFORMATTED'] } : { invalid: 'BAD_CHECK_DIGITS' };
  },
});
