import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asCsv, runs, useAssay } from '../support/assay';

const { column, read, load, call, finish, page } = useAssay();
const many = (count, cell) => Array.from({ length: count }, (_, index) => cell(index + 1));
const two = (number) => String(number).padStart(2, '0');
const thisYear = new Date().getUTCFullYear();
/** The two digits of the year that lies this far from the present one. */
const yearAt = (offset) => two((thisYear + offset) % 100);
const asks = (words) => ({ message: expect.stringMatching(words) });
const each = (cases) =>
  test.each(cases)('%s', async (_, name, cells, expected) => expect(await column(cells, name)).toMatchObject(expected));

describe("a column's name is evidence", () =>
  each([
    ['versions', 'AppVersion', ['2.1', '2.10', '2.9'], { type: 'string', countDistinct: 3 }],
    ['a version that counts', 'row_version', ['1', '2', '30'], { type: 'integer' }],
    ['diagnoses', 'diagnosis_code', ['250.1', '250.10', '401'], { type: 'string', countDistinct: 3 }],
    ['keys that a program wrote as floats', 'customer_id', ['1.0', '2.0', '17.0'], { type: 'number' }],
    ['sort codes that could all be dates', 'Sort code', ['20-11-45', '30-12-10', '09-01-28'], { type: 'string' }],
    ['part numbers that could all be dates', 'part_no', ['10-12-14', '11-12-15'], { type: 'string' }],
    ['postal codes', 'zip', ['97205', '80202'], { type: 'string', mean: null }],
    ['only its last words count', 'zip_population', ['97205', '80202'], { type: 'integer' }],
    ['a flag is not a phone number', 'phone', ['1', '0', '1'], { type: 'integer' }],
    ...['co2_release', 'cross_section', 'rev', 'temp_ref', 'ID_mm', 'price_per_sku'].map((name) => [
      `${name} is an amount`,
      name,
      ['1.5', '2.25', '4'],
      { type: 'number' },
    ]),
    ['unless its cells are versions', 'os_release', ['2.1', '2.10', '2.9'], { type: 'string' }],
    ['telephone costs', 'Telephone', ['1,200.50', '300.25'], { type: 'number' }],
    ['a count for each postal code', 'people_per_zip', ['97205', '80202'], { type: 'integer' }],
    ['a day of release', 'release_date', ['1.2.10', '1.3.11'], { type: 'date' }],
  ]));

describe('codes that look like values', () =>
  each([
    ['IP addresses', 'x', ['172.116.100.200', '192.168.101.201', '10.0.0.1'], { type: 'string' }],
    ['billions', 'x', ['1.250.900.000', '12.700.000.000', '3.100.000.500'], { type: 'integer', max: 12_700_000_000 }],
    ['sort codes', 'x', ['20-11-45', '30-12-10', '40-47-84', '09-01-28', '60-83-71'], { type: 'string' }],
    ['nor early days of one month', 'x', many(5, (day) => `${day}.3.21`), { type: 'date' }],
    ['but not days with points', 'x', many(20, (day) => `${day}.3.21`), { min: '2021-03-01', max: '2021-03-20' }],
  ]));

describe('one odd cell does not change how the others are read', () => {
  each([
    ['a leading zero among amounts', 'x', [...many(200, (n) => `${n * 9}`), '05'], { type: 'integer', max: 1800 }],
    ['nor among amounts of much one length', 'x', [...many(60, (n) => `${n * 13}`), '007'], { type: 'integer' }],
    ['a German amount among points', 'x', [...many(30, (n) => `${n}.125`), '1.234,50'], { max: 30.125 }],
    ['a point among commas', 'x', [...many(30, (n) => `${n},125`), '1.5'], { question: asks(/decimal mark/) }],
    ['two zeros among two digits', 'x', [...many(30, (n) => `${n + 10}`), '00'], { type: 'integer', min: 0 }],
    ['a sign among codes', 'x', [...many(30, (n) => `00${n}`), '-1'], { type: 'string' }],
    [
      'a comma among points',
      'x',
      [...many(6, (n) => `${n}.125`), '1,5'],
      { max: 6.125, countMismatched: 1, question: asks(/decimal mark/) },
    ],
    ['a fraction among thousands', 'x', [...many(30, (n) => `${n},500`), '0,250'], { max: 30500, countMismatched: 1 }],
    [
      'a spoilt identifier',
      'x',
      [...many(40, (n) => `9876543210987654${two(n)}`), '9.87654E+17'],
      { type: 'integer', countDistinct: 41, countMismatched: 1 },
    ],
    [
      'a date the other way round',
      'x',
      [...many(28, (day) => `03/${two(day)}/2024`), '25/12/2024'],
      { min: '2024-03-01', countMismatched: 1, question: null },
    ],
    [
      'a date with other separators',
      'x',
      [...many(28, (day) => `03/${two(day)}/2024`), '03.04.2023'],
      { min: '2024-03-01', countMismatched: 1, question: asks(/03\.04\.2023 are not written as the others/) },
    ],
  ]);

  test('whatever the numbers, and whatever the odd cell', async () => {
    const forms = [
      (n) => `${n}`,
      (n) => `${n % 999}.${100 + (n % 900)}`,
      (n) => (n * 37).toLocaleString('en'),
      (n) => `${n},5`,
    ];
    const odd = ['1,5', '1.5', '00', '007', '+4722334455', '1E5', '12/03/2024', '10.0.0.1', 'see note', '0,250', '$4'];
    const numbers = fc.uniqueArray(fc.integer({ min: 1000, max: 9999 }), { minLength: 25, maxLength: 40 });
    const holds = async (values, form, cell) => {
      const cells = [...values, 11, 99_998].map(form);
      const [before, after] = [await column(cells), await column([...cells, cell])];
      expect(after.countValid).toBeGreaterThanOrEqual(before.countValid);
      expect(after.median).toBeGreaterThanOrEqual(before.q1);
      expect(after.median).toBeLessThanOrEqual(before.q3);
    };
    await fc.assert(fc.asyncProperty(numbers, fc.constantFrom(...forms), fc.constantFrom(...odd), holds), runs(40));
  });
});

describe('two different values never count as one', () => {
  const [time, number] = [(n) => `9999-12-31 23:59:59.123456${n}`, (n) => `0.1234567890123456789${n}`];
  test.each([
    [time, 3, '9999-12-31T23:59:59.1234563'],
    [time, 3500, '9999-12-31T23:59:59.123456999'],
    [number, 3, 0.12345678901234568],
    [number, 3500, 0.12345678901234568],
  ])('past the digits of a timestamp or a double, case %#', async (form, count, max) => {
    const cells = many(count, (n) =>
      form(count < 10 ? n : String(n % 1000).padStart(3, '0')).replace('123456', `12345${6 - Math.floor(n / 1000)}`),
    );
    const dataset = await load(asCsv([['x'], ...cells.map((cell) => [cell]), [cells[0]]]));
    const [variable] = dataset.profile.variables;
    expect(variable).toMatchObject({ countDistinct: count, countUnique: count - 1, max });
    expect((await page(dataset, { filters: [{ kind: 'repeated', column: 0 }] })).total).toBe(2);
    const { result } = await finish(
      call('analyses.run', { datasetId: dataset.id, specs: [{ rule: 'unique', columns: ['x'] }] }),
    );
    expect((await call('analyses.get', { analysisId: result.analysisId })).checks[0].countFailed).toBe(2);
  });

  test('and zeros at the end make no difference', async () => {
    expect(await column([time('10'), time('100'), time('0'), time('')])).toMatchObject({ countDistinct: 2 });
    expect(await column([number('1'), number('10'), number('2')])).toMatchObject({ countDistinct: 2 });
  });
});

describe('two-digit years', () =>
  each([
    [
      'of birth are in the past',
      'Date of Birth',
      [`25/03/${yearAt(-70)}`, `14/07/${yearAt(-20)}`],
      { min: `${thisYear - 70}-03-25`, max: `${thisYear - 20}-07-14`, question: null },
    ],
    [
      'of birth are in doubt where someone could be a hundred',
      'dob',
      [`25/03/${yearAt(-101)}`, `14/07/${yearAt(-90)}`],
      { min: `${thisYear - 101}-03-25`, question: asks(/could be/) },
    ],
    [
      'of a release are in doubt if it may be planned',
      'release_date',
      [`25/03/${yearAt(-2)}`, `25/03/${yearAt(3)}`],
      { question: asks(/could be/) },
    ],
    ['of expiry are not', 'expiry', ['25/03/55'], { min: '2055-03-25', question: null }],
    [
      'near the present need no question',
      'x',
      [`25/03/${yearAt(-9)}`, `25/03/${yearAt(2)}`],
      { max: `${thisYear + 2}-03-25`, question: null },
    ],
    [
      'far from it are asked about',
      'x',
      ['25-Mar-61', '14-Jul-88'],
      { min: '1961-03-25', question: asks(/1961 or 2061/) },
    ],
    [
      'can stand first',
      'x',
      ['98-03-25', '99-11-02', '01-02-03'],
      { min: '1998-03-25', max: '2001-02-03', question: null },
    ],
    [
      'may stand first',
      'x',
      many(28, (day) => `21-03-${two(day)}`),
      { max: '2021-03-28', question: asks(/start or end with the year/) },
    ],
    ['usually stand last', 'x', many(28, (day) => `${two(day)}-03-21`), { min: '2021-03-01', question: null }],
  ]));

test('questions are asked one at a time, and each takes one choice', async () => {
  const { id: datasetId, profile } = await load('x\n03/04/61\n05/06/88\n');
  expect(profile.import.notes).toMatchObject([{ kind: 'date_order' }]);
  const choose = async (settings) => {
    await finish(call('columns.configure', { datasetId, columns: [{ name: 'x', settings }] }));
    return (await call('datasets.get', { datasetId })).profile;
  };
  const ordered = await choose({ dateOrder: 'dmy' });
  expect(ordered.import.notes).toMatchObject([{ kind: 'century' }]);
  const later = ordered.variables[0].question.choices.find(({ label }) => label === '2061');
  expect((await choose({ dateOrder: 'dmy', ...later.settings })).variables).toMatchObject([
    { max: '2061-04-03', question: null },
  ]);
});

describe('what a file stores outranks a guess', () => {
  const json = async (values) => (await read(JSON.stringify(values.map((x) => ({ x }))), { name: 't.json' })).profile;

  test('a number is that number, whatever the text beside it', async () => {
    const { variables } = await json([2.125, 5.875, '1,5', '2,25', '1.000,75']);
    expect(variables).toMatchObject([{ sum: 1012.5, countMismatched: 0, question: null }]);
  });

  test('and whatever its name', async () => {
    const { profile } = await read('[{"section": 1.5}, {"section": 2.5}]', { name: 't.json' });
    expect(profile.variables).toMatchObject([{ sum: 4 }]);
  });

  test('text that could have been a number stays text, and one choice changes that', async () => {
    const profile = await json(['1.1', '1.10', '2']);
    expect(profile.variables).toMatchObject([{ type: 'string', countDistinct: 3, mean: null }]);
    expect(profile.variables[0].question.choices.map(({ settings }) => settings.type)).toEqual(['string', 'number']);
    expect(profile.import.notes).toMatchObject([{ kind: 'stored_text' }]);
  });

  test('amounts and dates, which JSON can only hold as text, are still read', async () => {
    expect((await json(['$1,200.50', '$3.00'])).variables).toMatchObject([{ sum: 1203.5 }]);
    expect((await json(['2024-03-05'])).variables).toMatchObject([{ type: 'date' }]);
  });
});

test('the extra cells of a long line are kept, and cost nothing', async () => {
  const dataset = await load(`id,item\n${many(50, (n) => `${n},nut${n === 20 ? ',7' : ''}\n`).join('')}`);
  expect(dataset.profile).toMatchObject({ countMissing: 0, pctMissing: 0, profileScore: 100 });
  expect(dataset.profile.variables[2]).toMatchObject({ overflow: true, countValid: 1, countMissing: 0, score: null });
  const { rows } = await page(dataset);
  expect(rows[19].cells).toEqual(['20', 'nut', '7']);
  expect(rows.flatMap(({ faults }) => faults)).toEqual([]);
});

describe('a filter', () => {
  test.each([
    [['1.250,50', '3,5'], { '2.000': 2000, '1187,67': 1187.67, '2.5': 2.5, '-4': -4 }],
    [['1', '2'], { '2.5': 2.5, '1,000': 1000, '9007199254740993': '9007199254740993' }],
    [
      ['25/03/2023', '26/03/2023'],
      { '01/03/2023': '2023-03-01', '1.3.2023': '2023-03-01', '2023-03-01 10:30': '2023-03-01T10:30:00' },
    ],
  ])('reads what is typed as the column of %j is read', async (cells, typed) => {
    const { id: datasetId } = await load(asCsv([['x'], ...cells.map((cell) => [cell])]));
    for (const [text, value] of Object.entries(typed))
      expect(await call('rows.readValue', { datasetId, column: 0, text }), text).toBe(value);
    await expect(call('rows.readValue', { datasetId, column: 0, text: 'soon' })).rejects.toThrow(/"soon" is not a/);
  });

  test.each([
    '2031-05-06 07:08:09.123',
    '2031-05-06 07:08:09.1234567',
    '9999-12-31 23:59:59.999',
    '1901-01-01 00:00:00.000001',
  ])('on the tick of the rare time %s gives its row', async (rare) => {
    const dataset = await load(`x\n${many(300, (n) => `2024-03-05 10:00:${two(n % 60)}\n`).join('')}${rare}\n`);
    expect(dataset.profile.variables[0].rareValues).toHaveLength(1);
    expect((await page(dataset, { filters: [{ kind: 'rare', column: 0, index: 0 }] })).rows).toMatchObject([
      { cells: [rare] },
    ]);
  });
});

test("a rule's sample rows get their century as a dataset's do", async () => {
  const records = [{ dob: `25/03/${yearAt(-70)}` }, { dob: `14/07/${yearAt(-30)}` }];
  const parameterValues = { expression: `year(dob) IN (${thisYear - 70}, ${thisYear - 30})` };
  const { results } = await call('rules.test', { rule: 'satisfiesExpression', records, parameterValues });
  expect(results.map(({ category }) => category)).toEqual(['VALID', 'VALID']);
});
