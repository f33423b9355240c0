import { isIP } from 'node:net';
import { isValidIBAN } from 'ibantools';
import { isCardNumber } from '../formats/card';
import { givenNames, isGivenName } from './given-names';

/** A pattern for a kind of personal value within a text, and a further test of what it matches. */
type Shape = [pattern: RegExp, fits?: (match: string) => boolean];

const digitsOf = (text: string) => text.replace(/\D/g, '');
const hasDigits = (least: number, most: number) => (match: string) =>
  digitsOf(match).length >= least && digitsOf(match).length <= most;
/** Not within a longer word or number. */
const alone = (pattern: string, flags = '') =>
  new RegExp(`(?<![\\p{L}\\d]|\\d[.,])(?:${pattern})(?![\\p{L}\\d]|[.,]\\d)`, `gu${flags}`);
/** As `alone`, but it may be between commas, as in a line of a file. */
const apart = (pattern: string, flags = '') =>
  new RegExp(`(?<![\\p{L}\\d])(?:${pattern})(?![\\p{L}\\d])`, `gu${flags}`);

const capitalised = "\\p{Lu}[\\p{L}\\p{M}'’-]*";
const namedPlace = /\b(?:San|Santa|Santo|São|Saint|St\.?|Port|Fort|Lake|Mount)[ -]\p{L}+/giu;
const wordsOf = (text: string) => text.match(/[\p{L}\p{M}]+/gu) ?? [];
const isDate = (text: string) => /^(\d\d?[./-]\d\d?[./-]\d{4}|\d{4}[./-]\d\d?[./-]\d\d?)( |$)/.test(text);
const isGroupedNumber = (text: string) => /^[1-9]\d{0,2}([ .]\d{3})+$/.test(text);

/** An IBAN may run on into the words after it. */
const startsWithIban = (match: string) => {
  const compact = match.replaceAll(' ', '').toUpperCase();
  return [...compact].some((_, end) => end >= 14 && isValidIBAN(compact.slice(0, end + 1)));
};

const labels =
  'pass(?:word|wd|wort|code|phrase)|pwd|pin|secret|token|api[ _-]?key|ssn|nino|passport|d\\.?o\\.?b\\.?|' +
  'date of birth|birth ?(?:date|day)|born|tel|phone|mobile|iban|cvv';

const shapes: Shape[] = [
  // An email address, even a broken one.
  [
    /(?<![^\s@,;|"“”<>()])[^\s@,;|"“”<>()]+(?:@+|%40(?=[\w-]+\.\p{L})| @ ?(?=\S+\.\p{L})|@ | ?[[(]at[\])] ?)[^\s;|"“”<>()]+/giu,
  ],
  // Social Security and National Insurance numbers.
  [apart('\\d{3}([-. ])\\d\\d\\1\\d{4}|[A-Z]{2} ?\\d\\d ?\\d\\d ?\\d\\d ?[A-D]')],
  [apart('[A-Z]{2}\\d\\d(?: ?[A-Z\\d]){11,30}', 'i'), startsWithIban],
  [apart('\\d{4}([ -])\\d{4}\\1\\d{4}\\1\\d{4}|\\d{4}([ -])\\d{6}\\2\\d{5}')],
  [apart('(?<!\\d\\.)\\d{13,19}'), isCardNumber],
  // Phone numbers: international, North American, and with a trunk prefix.
  [apart('\\+[1-9][\\d ()./-]{6,22}\\d'), (match) => hasDigits(8, 18)(match) && !/^\+\d+\.\d{1,2}$/.test(match)],
  [apart('(?:1[ .-]?)?(?:\\(\\d{3}\\) ?|\\d{3}[ .-])\\d{3}[ .-]\\d{4}')],
  [
    alone('\\(?0[1-9]\\d{0,4}\\)?(?:[ ./-]?\\d){5,10}'),
    (match) => hasDigits(10, /\D/.test(match) ? 13 : 11)(match) && !isDate(match),
  ],
  [apart('(?<!\\d\\.)\\d{1,3}(?:\\.\\d{1,3}){3}(?!\\.\\d)'), (match) => isIP(match) === 4],
  [apart('[\\da-f]{1,4}(?::[\\da-f]{0,4}){2,7}', 'i'), (match) => isIP(match) === 6],
  // Street addresses, and the postcodes that are not bare numbers.
  [
    apart(
      `\\d{1,5}[a-z]?,? (?:${capitalised}\\.? ){1,3}(?:St|Street|Rd|Road|Ave|Avenue|Ln|Lane|Dr|Drive|Blvd|Boulevard|Way|Close|Court|Place|Terrace)|` +
        '\\d{1,4},? (?:rue|avenue|boulevard) [^,;.”]{3,40}|\\p{Lu}[\\p{L}-]+(?:stra(?:ß|ss)e|str\\.|weg|gasse|straat) \\d{1,4}[a-z]?|' +
        '[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}|[A-Z]\\d[A-Z] \\d[A-Z]\\d',
    ),
  ],
  // Names: after a title, or with a common given name among them.
  [apart(`(?:Mrs?|Ms|Miss|Mx|Dr|Prof|Herr|Frau|Mme|Sra?)\\.?(?: ${capitalised}\\.?){1,3}`)],
  [
    apart(`(?:St\\. )?${capitalised}(?:,? (?:(?:van|von|de|der|da|di|del|bin|al) )*${capitalised})*`),
    (match) => wordsOf(match.replace(namedPlace, '')).some(isGivenName),
  ],
];

/** For cells only, since these would also match the names of columns in Assay's own sentences. */
const shapesInCells: Shape[] = [
  // What follows a label, as in "password: x" or "born 4 March 1985".
  [
    new RegExp(
      `\\b(?:${labels})(?:["']? ?[:=] ?|(?: is| on| no\\.?)? #?(?=\\S*\\d))[^\\s”]+(?: \\p{L}+,? \\d{4}|(?: \\d+)*)`,
      'giu',
    ),
  ],
  ...shapes,
  [apart(`(?<=\\b(?:[Cc]ontact|[Nn]ame|[Aa]ttn|[Aa]uthor): ?)${capitalised}(?:,? ${capitalised})*`)],
  // A name in small letters, or a login made of one.
  [apart(`(?:${[...givenNames].join('|')})[ ._]\\p{Ll}[\\p{Ll}'’-]+\\d*`)],
];

/** In a sentence, a long number or two capitalised words together are more often a person's than not. */
const shapesInProse: Shape[] = [
  ...shapesInCells,
  [alone('\\d(?:[ ./-]?\\d){6,}'), (match) => !isDate(match) && !isGroupedNumber(match)],
  [apart(`${capitalised}(?:\\.? ${capitalised})+`)],
];

/** A title such as "Master of Fine Arts" is not. */
const isProse = (text: string) => wordsOf(text).length >= 3 && /(^| )(?!(of|and|or|the|in|de)\b)\p{Ll}{2,}/u.test(text);

const replaceAll = (text: string, all: Shape[], by: string) =>
  all.reduce((rest, [pattern, fits]) => rest.replace(pattern, (match) => (fits?.(match) === false ? match : by)), text);

/** A text with each value that is personal by its own shape replaced. */
export const replacePersonal = (text: string, by: string): string => replaceAll(text, shapes, by);

/** As `replacePersonal`, for a cell, which may be free text. */
export const replacePersonalInCell = (text: string, by: string): string =>
  replaceAll(text, isProse(text) ? shapesInProse : shapesInCells, by);
