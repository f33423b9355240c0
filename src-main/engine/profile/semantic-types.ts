import { isIP } from 'node:net';
import { isValidIBAN } from 'ibantools';
import {
  semanticTypes,
  type ColumnMeasures,
  type ColumnType,
  type Scalar,
  type SemanticType,
} from '@shared/columns/profile';
import { isCardNumber } from '../formats/card';
import { phraseOf } from '../formats/column-name';
import { countryCode, stateCode } from '../formats/places';
import { isPersonalByName } from '../personal/columns';
import { replacePersonal } from '../personal/values';

interface Recogniser {
  type: SemanticType;
  /** The column types that can hold it. Text, unless said. */
  holders?: ColumnType[];
  /** Values that speak for themselves. */
  fits?: (text: string) => boolean;
  /** Words in a column's name, and the values that are enough once the name has spoken. */
  named?: [RegExp, (text: string) => boolean];
}

const like = (pattern: RegExp) => (text: string) => pattern.test(text);
const compact = (text: string) => text.replace(/[ -]/g, '');
const within = (limit: number) => (text: string) => Math.abs(Number(text)) <= limit;
const isEmail = like(/^[^\s@]+@[^\s@]+\.[^\s@.]{2,}$/);
const isUrl = like(/^(https?:\/\/|ftp:\/\/|www\.)\S+$/i);
const isIban = (text: string) => /^[a-z]{2}\d\d/i.test(text) && isValidIBAN(compact(text).toUpperCase());
const isCard = (text: string) => isCardNumber(compact(text));
const isCompany = like(/(^| )(inc|ltd|llc|gmbh|corp|co)\b/i);
const isCountry = (text: string) => countryCode(text) !== undefined;
const isState = (text: string) => stateCode(text) !== undefined;
/** "in", "no" and "are" are words before they are codes. */
const notAWord = (test: (text: string) => boolean) => (text: string) =>
  (text.length > 3 || text === text.toUpperCase()) && test(text);
const isCurrency = (text: string) => /^[A-Z]{3}$/.test(text) && Intl.supportedValuesOf('currency').includes(text);
const digitsOrText: ColumnType[] = ['string', 'integer'];

/** The first to claim a column has it, unless a later one fits more of its values. */
const recognisers: Recogniser[] = [
  { type: 'email', fits: isEmail, named: [/mail\b|\b(courriel|correo)\b/, isEmail] },
  { type: 'url', fits: isUrl, named: [/\b(url|web ?(site|page)?|home ?page|link)\b/, isUrl] },
  { type: 'uuid', fits: like(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i) },
  { type: 'ip_address', fits: (text) => isIP(text) !== 0 },
  { type: 'iban', fits: isIban, named: [/\biban\b/, isIban] },
  { type: 'card_number', holders: digitsOrText, fits: isCard, named: [/card\b|\b(pan|ccn?)\b/, isCard] },
  {
    type: 'ssn',
    holders: digitsOrText,
    fits: like(/^\d{3}-\d\d-\d{4}$/),
    named: [/\b(ssn|social security)\b/, like(/^\d{3}[ -]?\d\d[ -]?\d{4}$/)],
  },
  {
    type: 'phone',
    holders: digitsOrText,
    fits: like(/^(\+[1-9][\d ().-]{7,18}\d|(1[ .-]?)?(\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4})$/),
    named: [/phone|\b(tel|telefon|mobile|cell|fax)\b/, like(/^\+?[\d ()./-]{7,20}( ?(x|ext\.?) ?\d+)?$/i)],
  },
  {
    type: 'postal_code',
    holders: digitsOrText,
    fits: like(/^(\d{5}-\d{4}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)$/),
    named: [/\b(zip|zipcode|postcode|post code|postal|postalcode|plz)\b/, like(/^(?=.*\d)[A-Z\d][A-Z\d -]{2,9}$/i)],
  },
  { type: 'us_state', fits: notAWord(isState), named: [/\bstate\b/, isState] },
  { type: 'country', fits: notAWord(isCountry), named: [/\b(country|nation)\b/, isCountry] },
  { type: 'currency_code', fits: isCurrency, named: [/\b(currency|ccy)\b/, isCurrency] },
  {
    type: 'person_name',
    named: [
      /\b((first|last|given|family|middle|full|customer|contact|employee|patient) ?name|name (first|last|given|family|middle)|surname|forename)\b/,
      like(/^\p{L}[\p{L}\p{M} .,'’-]*$/u),
    ],
  },
  {
    type: 'person_name',
    named: [
      /^\s*(name|\w+ by)\s*$|\b(customer|client|buyer|contact|employee|patient|student|member|owner|author|manager|person|recipient)\s*$/,
      (text) => !isCompany(text) && /^\p{Lu}[\p{L}\p{M}.'’-]*,?( [\p{L}\p{M}.'’-]+){1,2}$/iu.test(text),
    ],
  },
  { type: 'street_address', named: [/\b(address|street|addr)\b/, like(/^(?=.*\p{L}).* /u)] },
  { type: 'birth_date', holders: ['date', 'datetime'], named: [/birth|\b(dob|born)\b/, () => true] },
  { type: 'latitude', holders: ['number'], named: [/\b(lat|latitude)\b/, within(90)] },
  { type: 'longitude', holders: ['number'], named: [/\b(lon|lng|long|longitude)\b/, within(180)] },
];

const leastShare = 0.7;
/** One or two values can fit by chance, as M and F, or a number that passes a check digit. */
const needsVariety = new Set<SemanticType>(['us_state', 'country', 'currency_code', 'card_number']);

/** The types that a column's name speaks of, each with the test of a value. */
export const typesNamedBy = (name: string): { type: SemanticType; fits: (text: string) => boolean }[] =>
  recognisers.flatMap(({ type, fits, named }) =>
    named?.[0].test(phraseOf(name))
      ? [
          {
            type,
            fits: (text: string) => text.length <= 2000 && (named[1](text.trim()) || Boolean(fits?.(text.trim()))),
          },
        ]
      : [],
  );

type Column = Pick<ColumnMeasures, 'type' | 'topValues' | 'countValid'>;

/** A label and not a count, so it is judged from the commonest values and a sample of the rest. */
export function semanticTypeOf(
  name: string,
  { type, topValues, countValid }: Column,
  sample: Scalar[],
): SemanticType | null {
  const words = phraseOf(name);
  let best: { type: SemanticType; share: number } | undefined;
  for (const { holders = ['string'], fits, named, ...recogniser } of recognisers) {
    const byName = named?.[0].test(words) ? named[1] : undefined;
    if (!holders.includes(type) || !(fits ?? byName)) continue;
    const passes = (value: Scalar) => {
      const text = String(value).trim();
      return text.length <= 2000 && Boolean(fits?.(text) || byName?.(text));
    };
    const passing = sample.filter(passes).length;
    if (passing < (!byName && needsVariety.has(recogniser.type) ? 3 : 1)) continue;
    const common = topValues.reduce((sum, { value, count }) => sum + (passes(value) ? count : 0), 0);
    const share = Math.max(passing / sample.length, common / countValid);
    // A name breaks a tie, as between the states and the countries CA, DE and IN.
    const rank = share + (byName ? 0.1 : 0);
    if (share >= leastShare && rank > (best?.share ?? 0)) best = { type: recogniser.type, share: rank };
  }
  return best?.type ?? null;
}

/** Where this share of a column's values are personal, the rest are taken to be, in a form that is not recognised. */
const leastPersonalShare = 0.25;

/** By what the column holds, by its name, or by enough of a sample of its values. */
export function holdsPersonalData(
  name: string,
  { type, semanticType }: Pick<ColumnMeasures, 'type' | 'semanticType'>,
  sample: Scalar[],
): boolean {
  if (isPersonalByName(name, type) && !(sample.length > 0 && sample.map(String).every(isCompany))) return true;
  if (semanticType) return semanticTypes[semanticType].personal;
  if (type !== 'string') return false;
  const personal = sample.filter(
    (value) => String(value).length < 100 && replacePersonal(String(value), '').trim() === '',
  );
  return personal.length >= Math.max(3, leastPersonalShare * sample.length);
}
