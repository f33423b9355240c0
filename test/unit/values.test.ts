import { describe, expect, test } from 'vitest';
import { asCsv, useAssay } from '../support/assay';

const { column, read, load, call, finish } = useAssay();
const times = (count, cell) => Array(count).fill(cell);
const each = (cases) =>
  test.each(cases)('%s', async (_, cells, expected) => expect(await column(cells)).toMatchObject(expected));

describe('numbers', () =>
  each([
    ['whole ones', ['3', '-1', ' 4 ', '+2'], { type: 'integer', sum: 8, min: -1, countMismatched: 0 }],
    ['one decimal among many whole ones', [...times(5000, '2'), '0.5'], { type: 'number', sum: 10000.5 }],
    ['decimals add up exactly', ['0.1', '0.2'], { sum: 0.3, mean: 0.15 }],
    ['one value written several ways', ['1', '1.0', '1.00', '-0', '0', '2'], { countDistinct: 3, countUnique: 1 }],
    ['exponents', ['1e3', '2.5E-2', '1E+2'], { type: 'number', sum: 1100.025 }],
    ['decimal commas', ['1,5', '2.000,25', '3'], { sum: 2004.75, question: null }],
    ['thousands commas', ['1,500', '2,000,000', '3'], { type: 'integer', sum: 2001503, question: null }],
    ['thousands points', ['1.500', '2.000.000'], { type: 'integer', sum: 2001500, question: null }],
    ['thousands spaces', ['1 500,5', '2\u202f000', '3\u00a0000'], { sum: 6500.5 }],
    ['Swiss and Indian grouping', ["1'500.5", '1,23,456'], { sum: 124956.5 }],
    ['a leading zero settles three decimals', ['1,250', '0,250'], { sum: 1.5, question: null }],
    ['euros', ['12,50 €', '-3,00 €', '€1.000,00'], { sum: 1009.5 }],
    ['signs on either side of a currency', ['-£5', '£-5', '(£5)', '£(5)', '£ 30'], { sum: 10 }],
    ['currency codes', ['CHF 5.50', '4 CHF'], { sum: 9.5 }],
    ['another currency is not added in', ['$1', '$2', '€5'], { sum: 3, countMismatched: 1 }],
    ["an accountant's dash for zero", ['$ 5.50', ' $ -   ', '$-'], { sum: 5.5, min: 0, countMismatched: 0 }],
    ['the same among whole euros', ['5 €', '-   €', '7 €'], { type: 'integer', min: 0, countMismatched: 0 }],
    ["a spreadsheet's error", ['1.5', '2', '#DIV/0!'], { type: 'number', countMismatched: 1 }],
    ['a number in a phrase', ['1.5', '2', 'about 3'], { type: 'number', countMismatched: 1 }],
    ['percentages', ['12.3%', '50 %', '-5%'], { type: 'number', max: 0.5, min: -0.05, sum: 0.573 }],
    ['negatives of accountants and typographers', ['(4)', '5-', '−6', '20'], { type: 'integer', sum: 5 }],
    [
      'integers past 2^53',
      ['9007199254740993', '9007199254740994', '9007199254740995'],
      { countDistinct: 3, min: '9007199254740993', sum: '27021597764222982', stdDev: 1 },
    ],
    [
      'integers of 38 digits',
      ['9'.repeat(38), '9'.repeat(38)],
      { type: 'integer', sum: `1${'9'.repeat(37)}8`, stdDev: 0 },
    ],
    ['the extremes of a double', ['1e308', '-1e308', '1e-300'], { type: 'number', median: 1e-300, stdDev: 1e308 }],
    [
      'infinities',
      ['1', '3', 'Inf', 'inf', '-Infinity'],
      { mean: 2, max: 3, countInfinite: 3, countDistinct: 4, countMismatched: 0 },
    ],
    [
      'a word among them',
      ['1', '2', '3', 'later'],
      { type: 'integer', countMismatched: 1, countDistinct: 4, topMismatched: [{ value: 'later', count: 1 }] },
    ],
    [
      'forms that only a cast would take',
      [...times(20, '1'), '1_000', '0x1F', '1,2,3', '--4'],
      { type: 'integer', sum: 20, countMismatched: 4 },
    ],
    ['what is undefined is null', ['5'], { mean: 5, stdDev: null, skewness: null, kurtosis: null, entropy: 0 }],
    ['a constant has no shape', times(5, '0'), { type: 'integer', stdDev: 0, skewness: null, kurtosis: null }],
  ]));

describe('codes stay text', () =>
  each([
    ['one leading zero', [...times(50, '12345'), '02108'], { type: 'string', countMismatched: 0 }],
    ['part numbers that look like exponents', ['1E5', '2E10', '300'], { type: 'string' }],
    ['house numbers', ['12', '12A', '14', '15', '15B'], { type: 'string' }],
    ['international phone numbers', ['+4722334455', '+4722334456'], { type: 'string' }],
    ['versions', ['1.2.10', '1.3.11', '2.0.12'], { type: 'string' }],
    ['more words than numbers', ['1', 'one', 'two'], { type: 'string', minLength: 1, maxLength: 3 }],
  ]));

describe('dates', () =>
  each([
    ['ISO', ['2024-02-29', '2023-12-31'], { type: 'date', min: '2023-12-31', max: '2024-02-29', mean: null }],
    ['a day that never was', ['2023-02-29', '2023-02-28', '2023-03-01'], { type: 'date', countMismatched: 1 }],
    ['day first', ['03/04/2024', '13/4/2024'], { min: '2024-04-03', question: null }],
    ['month first', ['03/04/2024', '4/13/2024'], { min: '2024-03-04', question: null }],
    [
      'settled by the last row',
      [...times(4000, '01-02-2024'), '01-31-2024'],
      { min: '2024-01-02', countMismatched: 0 },
    ],
    ['points and short years', ['31.12.99', '01.02.03'], { min: '1999-12-31', max: '2003-02-01' }],
    ['year first with slashes', ['2024/1/5', '2024/12/25'], { min: '2024-01-05' }],
    [
      'month names',
      ['5 March 2024', 'Mar 5, 2024', '05-MAR-24', 'Tuesday, March 5th 2024', '05Mar2024', '2024-Mar-05'],
      { type: 'date', countDistinct: 1, min: '2024-03-05' },
    ],
    [
      'times',
      ['2024-01-01 10:00', '2024-01-01T10:00:00', '2024-01-01'],
      { type: 'datetime', countDistinct: 2, min: '2024-01-01T00:00:00' },
    ],
    [
      'the twelve-hour clock',
      ['1/13/2024 12:05 AM', '1/13/2024 12:05:09.5 pm'],
      { min: '2024-01-13T00:05:00', max: '2024-01-13T12:05:09.5' },
    ],
    [
      'zones',
      [
        '2024-06-01T12:00:00+02:00',
        '2024-06-01 10:00Z',
        '2024-06-01T15:30:00+0530',
        'Sat, 01 Jun 2024 05:00:00 -05',
        '2024-06-01 10:00:00 UTC',
      ],
      { countDistinct: 1, min: '2024-06-01T10:00:00Z' },
    ],
    [
      'the ends of the calendar',
      ['0001-01-01 00:00:00', '9999-12-31 23:59:59.999999'],
      { min: '0001-01-01T00:00:00', max: '9999-12-31T23:59:59.999999' },
    ],
    [
      'orders that disagree',
      ['13/01/2024', '14/01/2024', '01/15/2024'],
      { countMismatched: 1, question: { message: expect.stringMatching(/disagree/) } },
    ],
  ]));

describe('booleans', () =>
  each([
    [
      'true and false',
      ['TRUE', 'false', 'True'],
      {
        type: 'boolean',
        countDistinct: 2,
        topValues: [
          { value: true, count: 2 },
          { value: false, count: 1 },
        ],
      },
    ],
    ['yes and no', ['Yes', 'no', 'NA'], { type: 'boolean', countMissing: 1 }],
    ['Y and N', ['Y', 'N'], { type: 'boolean' }],
    ['not ones and zeros', ['1', '0'], { type: 'integer' }],
    ['not F and M', ['F', 'F', 'M'], { type: 'string' }],
    ['not yes, no and maybe', ['yes', 'no', 'maybe'], { type: 'string' }],
    ['not Norway', ['NO', 'NO'], { type: 'string' }],
  ]));

describe('missing values', () =>
  each([
    [
      'markers among numbers',
      ['1', '2', 'NA', 'null', '-', ' ', '', '#N/A', 'None', 'NaN'],
      { type: 'integer', countMissing: 8, countDistinct: 2, maxLength: 1 },
    ],
    [
      'Namibia among countries',
      ['NA', 'ZA', 'BW', 'N/A'],
      { countMissing: 1, countDistinct: 3, patterns: [{ pattern: 'AA', count: 3 }] },
    ],
    ['NA among names', ['NA', 'Ann', 'Bo', 'NULL'], { countMissing: 2 }],
    ['words that can be values', ['None', 'Mild', 'Nan', 'Null'], { countMissing: 0, countDistinct: 4 }],
    [
      'nothing else',
      ['', 'NULL', '\t'],
      { type: 'empty', countMissing: 3, countDistinct: 0, min: null, entropy: null },
    ],
  ]));

describe('text', () =>
  each([
    [
      'is measured in characters, and ordered by code point',
      ['🙂', '\uff5e', 'Zed', 'abc'],
      { min: 'Zed', max: '🙂', minLength: 1, maxLength: 3, entropy: 2 },
    ],
    ['keeps its case and spaces', ['a', 'A', 'a '], { countDistinct: 3 }],
    [
      'has patterns',
      ['AB-12', 'CD-34', 'Élan 7'],
      {
        patterns: [
          { pattern: 'AA-99', count: 2 },
          { pattern: 'Aa 9', count: 1, example: 'Élan 7' },
        ],
      },
    ],
  ]));

describe('semantic types', () =>
  test.each([
    ['email', 'x', ['ann@example.com', 'bo@example.org'], true],
    ['phone', 'x', ['(503) 555-0101', '+44 20 7946 0000'], true],
    ['phone', 'Mobile', ['5035550101', '5035550102'], true],
    ['url', 'x', ['https://example.com/a', 'www.example.org'], false],
    ['postal_code', 'ZipCode', ['97205', '80202'], true],
    ['postal_code', 'x', ['SW1A 1AA', 'K1A 0B1'], true],
    ['card_number', 'x', ['4111111111111111', '5555555555554444', '4012888888881881'], true],
    ['iban', 'x', ['GB82 WEST 1234 5698 7654 32', 'DE89370400440532013000'], true],
    ['ssn', 'x', ['078-05-1120'], true],
    ['ip_address', 'x', ['192.0.2.1', '2001:db8::1'], true],
    ['country', 'x', ['Norway', 'Peru', "Côte d'Ivoire"], false],
    ['us_state', 'state', ['CA', 'DE', 'IN'], false],
    ['country', 'country', ['CA', 'DE', 'IN'], false],
    [null, 'x', ['97205', '80202'], false],
    [null, 'x', ['4111111111111112', '4111111111111113', '4111111111111114'], false],
  ])('%s in a column named %s', async (semanticType, name, cells, personalData) =>
    expect(await column(cells, name)).toMatchObject({ semanticType, personalData }),
  ));

describe('a reading that the column cannot settle', () => {
  test.each([
    ['date_order', ['03/04/2024', '05/06/2024'], { min: '2024-03-04' }, { min: '2024-04-03' }],
    ['decimal_mark', ['1,250', '2,500'], { sum: 3750 }, { sum: 3.75 }],
    ['decimal_mark', ['1.250', '2.500'], { sum: 3.75 }, { sum: 3750 }],
  ])('is noted as %s, and one choice changes it', async (kind, cells, assumed, other) => {
    const { id: datasetId, profile } = await load(asCsv([['k', 'x'], ...cells.map((cell) => ['k1', cell])]));
    expect(profile.import.notes).toMatchObject([{ kind, columnIndex: 1 }]);
    expect(profile.variables[1]).toMatchObject(assumed);
    const { settings } = profile.variables[1].question.choices.find((choice) => !choice.assumed);
    await finish(call('columns.configure', { datasetId, columns: [{ name: 'x', settings }] }));
    const revised = (await call('datasets.get', { datasetId })).profile;
    expect(revised.variables[1]).toMatchObject({ ...other, question: null });
    expect(revised.import.notes).toEqual([]);
  });

  test('follows the columns that are settled', async () => {
    const { profile } = await read('a\tb\tc\td\n25/12/2024\t03/04/2024\t0,5\t1.250\n');
    expect(profile.variables.map(({ min }) => min)).toEqual(['2024-12-25', '2024-04-03', 0.5, 1250]);
  });
});

test('the user can choose a type, and go back to the detected one', async () => {
  const { id: datasetId } = await load('code,n\n007,1\n012,2.5\nx,3\n');
  const after = async (columns) => {
    await finish(call('columns.configure', { datasetId, columns }));
    return (await call('datasets.get', { datasetId })).profile.variables;
  };
  const chosen = await after([
    { name: 'code', settings: { type: 'integer' } },
    { name: 'n', settings: { type: 'integer' } },
  ]);
  expect(chosen).toMatchObject([
    { sum: 19, countMismatched: 1 },
    { sum: 4, countMismatched: 1 },
  ]);
  expect(await after([{ name: 'code', settings: {} }])).toMatchObject([{ type: 'string' }, { type: 'integer' }]);
});

test("a column that is named for a role and holds people's names is personal data", async () => {
  const marked = async (name, cells) => (await column(cells, name)).personalData;
  const people = ['Ann Lee', 'José de Sá', "O'Neil, Bo"];
  expect([await marked('customer', people), await marked('Name', people), await marked('approvedBy', people)]).toEqual([
    true,
    true,
    true,
  ]);
  expect([
    await marked('customer_type', ['Small business']),
    await marked('client', ['Acme Ltd', 'Bolt Inc.']),
  ]).toEqual([false, false]);
});
