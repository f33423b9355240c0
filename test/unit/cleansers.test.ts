import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textCleansers } from '../../src-main/engine/rules/cleansers';
import { valuesOf } from '../../src-main/engine/rules/parameters';
import { runs } from '../support/assay';

const named = (name) => textCleansers.find((each) => each.name === name);
const prepare = async (name, params = {}) => named(name).prepare(valuesOf(named(name).parameters ?? {}, params));

/** A cleanser, its parameters, and what each text becomes: a standard form, or `!` and a tag. */
const examples = [
  [
    'cleanse_email',
    {},
    {
      'ann@example.com': 'ann@example.com',
      ' Ann.Lee@Example.COM\u200b': 'ann.lee@example.com',
      'Ann Lee <ann@example.com>;': 'ann@example.com',
      'mailto:ann @ example.com': 'ann@example.com',
      "o'neil+tag@bücher.example": "o'neil+tag@bücher.example",
      'ann.example.com': '!NO_AT_SIGN',
      'a@example.com, b@example.com': '!SEVERAL_AT_SIGNS',
      'ann lee@example.com': '!HAS_SPACES',
      'ann..lee@example.com': '!BAD_MAILBOX',
      'ann@gmail': '!BAD_DOMAIN',
      'ann@example,com': '!BAD_DOMAIN',
      [`${'a'.repeat(65)}@example.com`]: '!TOO_LONG',
    },
  ],
  [
    'cleanse_usa_phone',
    {},
    {
      '212.555.0123': '(212) 555-0123',
      '+1 (416) 555–0123': '(416) 555-0123',
      '001-876-555-0123': '(876) 555-0123',
      '18005550123.0': '(800) 555-0123',
      '646-555-0123 x042': '(646) 555-0123 ext. 042',
      '212-555-0123 ext: 12': '(212) 555-0123 ext. 12',
      '212-555-0123 (Ext. 12)': '(212) 555-0123 ext. 12',
      '1-888-411-0100': '(888) 411-0100',
      '555-0123': '!TOO_SHORT',
      '+1 212 555 012': '!TOO_SHORT',
      '212555012345': '!TOO_LONG',
      '+45 3212 3456': '!OTHER_COUNTRY',
      '(299) 555-0123': '!UNKNOWN_AREA_CODE',
      '(123) 555-0123': '!UNKNOWN_AREA_CODE',
      '212-155-0123': '!BAD_EXCHANGE',
      '212-911-0123': '!BAD_EXCHANGE',
      '1-800-FLOWERS': '!NOT_A_PHONE_NUMBER',
    },
  ],
  [
    'cleanse_phone',
    {},
    {
      '+44 (0)20 7946 0958': '+442079460958',
      '(+1) 212 555 0123 ext. 7': '+12125550123 ext. 7',
      '020 7946 0958': '!NO_COUNTRY_CODE',
      '+999 1234 5678': '!UNKNOWN_COUNTRY_CODE',
      '+44 20': '!TOO_SHORT',
      '+1 299 555 0123': '!NOT_IN_NUMBERING_PLAN',
      'call +442079460958': '!NOT_A_PHONE_NUMBER',
    },
  ],
  [
    'cleanse_phone',
    { default_country: 'United Kingdom' },
    { '020 7946 0958': '+442079460958', '001 212 555 0123': '+12125550123' },
  ],
  [
    'cleanse_ssn',
    {},
    {
      '123 45 6789': '123-45-6789',
      '１２３４５６７８９': '123-45-6789',
      '12345678': '!WRONG_LENGTH',
      'XXX-XX-6789': '!NOT_DIGITS',
      '666-45-6789': '!NEVER_ISSUED',
      '900-45-6789': '!NEVER_ISSUED',
      '123-00-6789': '!NEVER_ISSUED',
      '123-45-0000': '!NEVER_ISSUED',
    },
  ],
  [
    'cleanse_payment_card',
    {},
    {
      '4111 1111-1111 1111': '4111111111111111',
      "'378282246310005": '378282246310005',
      '4111111111111112': '!NOT_A_CARD_NUMBER',
      '4.11111E+15': '!ROUNDED',
      '**** 1111': '!NOT_DIGITS',
      '4111 1111': '!WRONG_LENGTH',
    },
  ],
  ['cleanse_text', {}, { ' a\u00a0 b\r\nC\u200b ': 'a b C', '👩\u200d🔬': '👩\u200d🔬', '\u00ad': '!ONLY_INVISIBLE' }],
  ['cleanse_text', { case: 'upper' }, { straße: 'STRASSE', diyarbakır: 'DİYARBAKIR' }],
  ['cleanse_text', { case: 'lower' }, { ÉCOLE: 'école', İZMİR: 'izmir' }],
  [
    'cleanse_text',
    { case: 'title' },
    {
      "ANNE-MARIE o'neil's 3RD ßA": "Anne-Marie O'Neil's 3rd ßa",
      'HR manager': 'HR Manager',
      'HR MANAGER': 'HR Manager',
      'DEVELOPER II': 'Developer II',
      'senior NASA engineer': 'Senior NASA Engineer',
      'MRS ANN LEE': 'Mrs Ann Lee',
      'john SMITH': 'John Smith',
      'jOHN McDonald, PhD': 'John McDonald, PhD',
      'B2B iPhone sales': 'B2B iPhone Sales',
      İZMİR: 'İzmir',
      DİYARBAKIR: 'Diyarbakır',
      ΟΔΟΣ: 'Οδος',
    },
  ],
  [
    'cleanse_url',
    {},
    {
      ' HTTPS://Example.COM/A?b=C ': 'https://example.com/A?b=C',
      '<http://bücher.example:8080>': 'http://bücher.example:8080',
      'www.example.com': '!NO_SCHEME',
      'http://example.com/a b': '!HAS_SPACES',
      'http://example..com': '!BAD_HOST',
      'http://example.com:99999': '!BAD_HOST',
    },
  ],
  [
    'cleanse_url',
    { default_scheme: 'https' },
    { 'www.example.com/a': 'https://www.example.com/a', 'ann@example.com': '!NO_SCHEME' },
  ],
  [
    'cleanse_usa_zip',
    {},
    {
      '021341001': '02134-1001',
      '10001.0': '10001',
      '2134': '!TOO_SHORT',
      '00000': '!NOT_A_ZIP_CODE',
      '123456': '!NOT_A_ZIP_CODE',
    },
  ],
  ['cleanse_usa_zip', { restore_zeros: true }, { '2134': '02134', '21341001': '02134-1001' }],
  ['cleanse_usa_state', {}, { 'new york': 'NY', 'N.Y.': 'NY', Ontario: '!UNKNOWN_STATE' }],
  [
    'cleanse_country',
    {},
    {
      germany: 'DE',
      'U.S.A.': 'US',
      'Bolivia, Plurinational State of': 'BO',
      'Iran (Islamic Republic of)': 'IR',
      'Congo, The Democratic Republic of the': 'CD',
      'Moldova (the Republic of)': 'MD',
      'Bahamas, The': 'BS',
      Syria: 'SY',
      'St. Kitts & Nevis': 'KN',
      Korea: '!UNKNOWN_COUNTRY',
      Congo: '!UNKNOWN_COUNTRY',
    },
  ],
  [
    'cleanse_iban',
    {},
    {
      'IBAN gb82 west 1234 5698 7654 32': 'GB82WEST12345698765432',
      GB83WEST12345698765432: '!BAD_CHECK_DIGITS',
      GB82WEST1234569876543: '!WRONG_LENGTH',
      US82WEST12345698765432: '!NOT_AN_IBAN',
    },
  ],
  [
    'cleanse_replace',
    { replacements: { NYC: 'New York' } },
    { NYC: 'New York', nyc: 'nyc', constructor: 'constructor' },
  ],
  ['cleanse_replace', { replacements: { y: 'Yes', yes: 'Yes' }, ignore_case: true }, { ' Y': 'Yes', YES: 'Yes' }],
];

const seeded = runs(1000);
const noise = fc.oneof(
  fc.constantFrom(...' \t\u00a0\u200b.,;-+()<>"\'@#/:01xAßİıΣŉ'),
  fc.string({ unit: 'binary', maxLength: 1 }),
);
/** The examples with a few slips, so that many still can be cleansed. */
const nearTo = (texts) =>
  fc
    .tuple(fc.constantFrom(...texts), fc.array(fc.tuple(fc.nat(), fc.nat(1), noise), { maxLength: 3 }))
    .map(([text, slips]) =>
      slips.reduce((marks, [at, cut, mark]) => marks.toSpliced(at % (marks.length + 1), cut, mark), [...text]).join(''),
    );

describe.each(examples)('%s with %j', (name, params, cases) => {
  test('gives the standard form, or the tag of what is wrong', async () => {
    const cleanse = await prepare(name, params);
    const shown = (result) => result.text ?? `!${result.invalid}`;
    expect(Object.keys(cases).map((text) => [text, shown(cleanse(text))])).toEqual(Object.entries(cases));
  });

  test('tags what it changes or rejects, and leaves its own result as it is', async () => {
    const cleanse = await prepare(name, params);
    const holds = (text) => {
      const once = cleanse(text);
      const tags = once.invalid ? [once.invalid] : once.changes;
      expect(Object.keys(named(name).tags)).toEqual(expect.arrayContaining(tags));
      if (once.invalid || once.text === text) return;
      expect(tags).not.toEqual([]);
      expect(cleanse(once.text).text).toBe(once.text);
    };
    await fc.assert(fc.property(nearTo(Object.keys(cases)), holds), seeded);
  });

  if (!named(name).clean) return;
  test('leaves alone whatever fits its clean pattern', async () => {
    const cleanse = await prepare(name, params);
    const fitting = fc.stringMatching(new RegExp(`^(?:${named(name).clean})$`), { size: 'medium' });
    await fc.assert(
      fc.property(fitting, (text) => cleanse(text).text === text),
      seeded,
    );
  });
});

test('every cleanser has examples', () => {
  expect(new Set(examples.map(([name]) => name))).toEqual(new Set(textCleansers.map(({ name }) => name)));
});

test.each([
  ['cleanse_replace', { replacements: { a: 'b', b: 'c' } }, '"a" becomes "b", which becomes "c"'],
  ['cleanse_replace', { replacements: { a: 'x', A: 'y' }, ignore_case: true }, 'two different replacements'],
  ['cleanse_phone', { default_country: 'Atlantis' }, 'default_country'],
])('%s refuses %j', async (name, params, message) => {
  await expect(prepare(name, params)).rejects.toThrow(message);
});
