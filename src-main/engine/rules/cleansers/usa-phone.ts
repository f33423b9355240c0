import { cleanser } from '../cleanser';
import { reformatted } from './characters';
import { phoneParts, phoneTags } from './phone-parts';

const common = /^(?:\+?1[ .-]?)?\(?(\d{3})\)?[ .-]?(\d{3})[ .-]?(\d{4})$/;
/** These have no local exchanges, so 311 and the like are not kept for services. */
const tollFree = /^8([03-8])\1$/;
/** In a few new area codes, the library knows only some exchanges. */
const trialNumbers = [...'23456789'].flatMap((digit) => [`${digit}345678`, `${digit}005678`]);

export const usaPhone = cleanser({
  name: 'cleanse_usa_phone',
  title: 'US phone number',
  description: 'Writes a number of the North American plan as (212) 555-0123, and keeps its extension.',
  field: 'phone',
  suits: ['phone'],
  tags: {
    ...reformatted,
    ...phoneTags,
    OTHER_COUNTRY: 'Its country code is not +1.',
    UNKNOWN_AREA_CODE: 'Its area code is not in use.',
    BAD_EXCHANGE: 'The three digits after the area code start with 0 or 1, or end in 11.',
  },
  // The area codes of the plan's first form are all in use, so they need no look-up.
  clean: '\\([2-9](?:0[1-9]|1[2-9])\\) [2-9](?:[02-9][0-9]|1[02-9])-[0-9]{4}',
  async prepare() {
    const { parsePhoneNumberFromString } = await import('libphonenumber-js/max');
    const known: (boolean | undefined)[] = new Array<undefined>(1000).fill(undefined);
    const isKnown = (area: string) =>
      (known[Number(area)] ??=
        area >= '200' && trialNumbers.some((rest) => parsePhoneNumberFromString(`+1${area}${rest}`)?.country));
    const judge = (area: string, exchange: string, line: string) => {
      if (!isKnown(area)) return { invalid: 'UNKNOWN_AREA_CODE' as const };
      if (exchange < '200' || (exchange.endsWith('11') && !tollFree.test(area)))
        return { invalid: 'BAD_EXCHANGE' as const };
      return { text: `(${area}) ${exchange}-${line}`, changes: ['REFORMATTED' as const] };
    };
    return (text) => {
      const found = common.exec(text);
      if (found) return judge(found[1]!, found[2]!, found[3]!);
      const parts = phoneParts(text);
      if (!parts) return { invalid: 'NOT_A_PHONE_NUMBER' };
      const dialled = parts.number.replace(/[^\d+]/g, '');
      const abroad = /^(\+|00|011)(?=\d{8})/.exec(dialled)?.[0];
      if (abroad && dialled[abroad.length] !== '1') return { invalid: 'OTHER_COUNTRY' };
      const digits = abroad ? dialled.slice(abroad.length + 1) : dialled.replace(/^\+|^1(?=\d{10}$)/, '');
      if (digits.length !== 10) return { invalid: digits.length < 10 ? 'TOO_SHORT' : 'TOO_LONG' };
      return judge(digits.slice(0, 3), digits.slice(3, 6), digits.slice(6) + parts.suffix);
    };
  },
});
