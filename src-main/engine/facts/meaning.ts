import { isIP } from 'node:net';
import { isValidIBAN } from 'ibantools';
import type { ColumnMeasures, ColumnType, Scalar, SemanticType } from '@shared/columns/profile';
import { totalCount } from '@shared/sum';
import { isCardNumber } from '../formats/card';
import { countryCode, stateCode } from '../formats/places';
import type { Column } from './columns';
import { isNamedAs, type Term } from './names';

interface Recogniser {
  type: SemanticType;
  /** The column types that can hold it. Text, unless said. */
  holders?: ColumnType[];
  /** Values that are enough under any name. */
  fits?: (text: string) => boolean;
  /** What a column's name must say, and the values that are enough under such a name. */
  named?: [Term, (text: string) => boolean];
}

const like = (pattern: RegExp) => (text: string) => pattern.test(text);
const compact = (text: string) => text.replace(/[ -]/g, '');
const within = (limit: number) => (text: string) => Math.abs(Number(text)) <= limit;
const isEmail = like(/^[^\s@]+@[^\s@]+\.[^\s@.]{2,}$/);
const isUrl = like(/^(https?:\/\/|ftp:\/\/|www\.)\S+$/i);
const isIban = (text: string) => /^[a-z]{2}\d\d/i.test(text) && isValidIBAN(compact(text).toUpperCase());
const isCard = (text: string) => isCardNumber(compact(text));
export const isCompany = like(/(^| )(inc|ltd|llc|gmbh|corp|co)\b/i);
const isFullName = like(/^\p{Lu}[\p{L}\p{M}.'’-]*,?( [\p{L}\p{M}.'’-]+){1,2}$/iu);
const isCountry = (text: string) => countryCode(text) !== undefined;
const isState = (text: string) => stateCode(text) !== undefined;
/** "in", "no" and "are" are words before they are codes. */
const notAWord = (test: (text: string) => boolean) => (text: string) =>
  (text.length > 3 || text === text.toUpperCase()) && test(text);
const isCurrency = (text: string) => /^[A-Z]{3}$/.test(text) && Intl.supportedValuesOf('currency').includes(text);
const digitsOrText: ColumnType[] = ['string', 'integer'];

/** The first to claim a column has it, unless a later one fits more of its values. */
const recognisers: Recogniser[] = [
  { type: 'email', fits: isEmail, named: ['email', isEmail] },
  { type: 'url', fits: isUrl, named: ['url', isUrl] },
  { type: 'uuid', fits: like(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i) },
  { type: 'ip_address', fits: (text) => isIP(text) !== 0 },
  { type: 'iban', fits: isIban, named: ['iban', isIban] },
  { type: 'card_number', holders: digitsOrText, fits: isCard, named: ['card_number', isCard] },
  {
    type: 'ssn',
    holders: digitsOrText,
    fits: like(/^\d{3}-\d\d-\d{4}$/),
    named: ['ssn', like(/^\d{3}[ -]?\d\d[ -]?\d{4}$/)],
  },
  {
    type: 'phone',
    holders: digitsOrText,
    fits: like(/^(\+[1-9][\d ().-]{7,18}\d|(1[ .-]?)?(\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4})$/),
    named: ['phone', like(/^\+?[\d ()./-]{7,20}( ?(x|ext\.?) ?\d+)?$/i)],
  },
  {
    type: 'postal_code',
    holders: digitsOrText,
    fits: like(/^(\d{5}-\d{4}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)$/),
    named: ['postal_code', like(/^(?=.*\d)[A-Z\d][A-Z\d -]{2,9}$/i)],
  },
  { type: 'us_state', fits: notAWord(isState), named: ['us_state', isState] },
  { type: 'country', fits: notAWord(isCountry), named: ['country', isCountry] },
  { type: 'currency_code', fits: isCurrency, named: ['currency_code', isCurrency] },
  { type: 'person_name', named: ['person_name', like(/^\p{L}[\p{L}\p{M} .,'’-]*$/u)] },
  { type: 'person_name', named: ['party', (text) => !isCompany(text) && isFullName(text)] },
  { type: 'street_address', named: ['street_address', like(/^(?=.*\p{L}).* /u)] },
  { type: 'birth_date', holders: ['date', 'datetime'], named: ['birth_date', () => true] },
  { type: 'latitude', holders: ['number'], named: ['latitude', within(90)] },
  { type: 'longitude', holders: ['number'], named: ['longitude', within(180)] },
];

const leastShare = 0.7;
/** One or two values can fit by chance, as M and F, or a number that passes a check digit. */
const needsVariety = new Set<SemanticType>(['us_state', 'country', 'currency_code', 'card_number']);

/** The test of a value for a type, in a column that is named for that type or is not. */
const testOf =
  ({ fits, named }: Recogniser, isNamed: boolean) =>
  (value: Scalar) => {
    const text = String(value).trim();
    return text.length <= 2000 && Boolean(fits?.(text) || (isNamed && named?.[1](text)));
  };

/** A label and not a count, so it is judged from the commonest values and a sample of the rest. */
export function semanticTypeOf(
  name: string,
  { type, topValues, countValid }: Pick<ColumnMeasures, 'type' | 'topValues' | 'countValid'>,
  sample: Scalar[],
): SemanticType | null {
  let best: { type: SemanticType; rank: number } | undefined;
  for (const recogniser of recognisers.filter(({ holders = ['string'] }) => holders.includes(type))) {
    const isNamed = recogniser.named !== undefined && isNamedAs({ name }, recogniser.named[0]);
    const passes = testOf(recogniser, isNamed);
    const passing = sample.filter(passes).length;
    if (passing < (!isNamed && needsVariety.has(recogniser.type) ? 3 : 1)) continue;
    const share = Math.max(
      passing / sample.length,
      totalCount(topValues.filter(({ value }) => passes(value))) / countValid,
    );
    // A name breaks a tie, as between the states and the countries CA, DE and IN.
    const rank = share + (isNamed ? 0.1 : 0);
    if (share >= leastShare && rank > (best?.rank ?? 0)) best = { type: recogniser.type, rank };
  }
  return best?.type ?? null;
}

/** A column is what its name says if this share of its cells agrees. The rest are what a cleanser is for. */
export const leastShareIfNamed = 0.2;

/** What a column is meant to hold, though it may be too dirty to have that semantic type. */
export function meaningOf(column: Column): SemanticType | undefined {
  const { semanticType, topValues, patterns, countDistinct, countFilled } = column;
  const isMeant = (recogniser: Recogniser) => {
    if (!recogniser.named || !isNamedAs(column, recogniser.named[0])) return false;
    const passes = testOf(recogniser, true);
    const common = topValues.filter(({ value }) => passes(value));
    // The one value OK does not make a column named state hold Oklahoma.
    if (recogniser.type === 'us_state' && common.length < 2) return false;
    // A pattern's example stands for all of its cells.
    const shaped = countDistinct > topValues.length ? totalCount(patterns.filter(({ example }) => passes(example))) : 0;
    return Math.max(totalCount(common) / totalCount(topValues), shaped / countFilled) >= leastShareIfNamed;
  };
  return semanticType ?? recognisers.find(isMeant)?.type;
}
