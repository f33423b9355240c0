import { isCardNumber } from '../../formats/card';
import { cleanser } from '../cleanser';
import { reformatted, typedDigits } from './characters';

export const paymentCard = cleanser({
  name: 'cleanse_payment_card',
  title: 'Payment card number',
  description: 'Gives the digits alone, and tests their length and check digit.',
  field: 'card',
  suits: ['card_number'],
  tags: {
    ...reformatted,
    ROUNDED: 'It is in scientific notation, so a spreadsheet has lost some of its digits.',
    NOT_DIGITS: 'It has characters other than digits and separators.',
    WRONG_LENGTH: 'It does not have 13 to 19 digits.',
    NOT_A_CARD_NUMBER: 'Its first digit or its check digit is wrong.',
  },
  prepare: () => (text) => {
    const digits = typedDigits(text).replace(/[ .-]/g, '');
    if (/\D/.test(digits)) return { invalid: /^[\d,]+e\+?\d+$/i.test(digits) ? 'ROUNDED' : 'NOT_DIGITS' };
    if (digits.length < 13 || digits.length > 19) return { invalid: 'WRONG_LENGTH' };
    return isCardNumber(digits) ? { text: digits, changes: ['REFORMATTED'] } : { invalid: 'NOT_A_CARD_NUMBER' };
  },
});
