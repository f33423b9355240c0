import { describe, expect, test } from 'vitest';
import { parseRecipe } from '../../src-main/engine/rules/recipe-file';
import { useAssay } from '../support/assay';
import { checking } from '../support/checking';

const { table, run, fields } = checking(useAssay());
const two = (number) => String(number).padStart(2, '0');
const many = (count, cell) => Array.from({ length: count }, (_, index) => cell(index + 1));
const american = many(28, (day) => `03/${two(day)}/2024`);
const open = many(20, (n) => `${two(1 + (n % 5))}/${two(6 + (n % 6))}/2024`);

/** What becomes of each text: its cleansed form, or `!` and the tag that it is left alone with. */
async function cleansed(rule, cells, { name = 'x', ...params } = {}) {
  const dataset = await table([['key', name], ...cells.map((cell, row) => [`k${row}`, cell])]);
  const analysis = await run(dataset, [{ rule, columns: [name], params }]);
  const rows = await fields(analysis, 0, analysis.checks[0].outputs[0].name, 'tag_category', 'tag_value');
  return Object.fromEntries(
    rows.map(([text, category, tag], row) => {
      const mended = category === 'VALID' || category === 'CLEANSED';
      if (!mended) expect(text).toBe(cells[row]);
      return [cells[row], mended ? text : `!${category === 'MISSING' ? category : tag}`];
    }),
  );
}

describe('a date is never rewritten by a guess', () =>
  test.each([
    [
      'from another source',
      [...american, '03.04.2023', '25.12.2023'],
      {},
      { '03/04/2024': '2024-03-04', '03.04.2023': '!AMBIGUOUS_DATE', '25.12.2023': '2023-12-25' },
    ],
    [
      'but by the order given',
      [...american, '03.04.2023'],
      { order: 'dmy' },
      { '03/04/2024': '2024-03-04', '03.04.2023': '2023-04-03' },
    ],
    [
      'on the word of one cell',
      [...open, '25/12/2024'],
      {},
      { '02/07/2024': '!AMBIGUOUS_DATE', '25/12/2024': '2024-12-25' },
    ],
    ['where the order given settles it', open, { order: 'dmy' }, { '02/07/2024': '2024-07-02' }],
    ['that may start with the year', many(20, (day) => `21/03/${two(day)}`), {}, { '21/03/02': '!AMBIGUOUS_DATE' }],
    ['that is said to', many(20, (day) => `21/03/${two(day)}`), { order: 'ymd' }, { '21/03/02': '2021-03-02' }],
    [
      'of an unknown century',
      ['25/03/61', '30/01/88'],
      {},
      { '25/03/61': '!AMBIGUOUS_CENTURY', '30/01/88': '1988-01-30' },
    ],
    ['among words', ['25/03/61', 'soon', 'later'], {}, { '25/03/61': '!AMBIGUOUS_CENTURY', soon: '!NOT_A_DATE' }],
    ['of a century given', ['25/03/61', '30/01/88'], { last_year: 2070 }, { '25/03/61': '2061-03-25' }],
    ['of birth', ['25/03/61', '30/01/88'], { name: 'Geburtsdatum' }, { '25/03/61': '1961-03-25' }],
    [
      'nor cut short',
      ['5 Mar 2024 10:00:00.0000001+01:00'],
      {},
      { '5 Mar 2024 10:00:00.0000001+01:00': '2024-03-05T09:00:00.0000001Z' },
    ],
  ])('%s', async (_, cells, params, expected) =>
    expect(await cleansed('cleanse_date', cells, params)).toMatchObject(expected),
  ));

test('a number is not rewritten on the word of one cell, nor against what its column shows', async () => {
  const weights = many(6, (n) => `${n}.250`);
  expect(await cleansed('cleanse_number', [...weights, '1,5'])).toMatchObject({
    '1.250': '!AMBIGUOUS_NUMBER',
    '1,5': '1.5',
  });
  expect(await cleansed('cleanse_number', [...weights, '0.5'], { decimal_mark: ',' })).toMatchObject({
    '1.250': '1.250',
  });
  expect(await cleansed('cleanse_number', weights, { decimal_mark: ',' })).toMatchObject({ '1.250': '1250' });
});

test('cleansing numbers again does not settle what the first run left in doubt', async () => {
  const again = async (cells) => {
    const results = await cleansed('cleanse_number', cells);
    return cells.map((cell) => (results[cell].startsWith('!') ? cell : results[cell]));
  };
  const once = await again(['1.234,567', '2,125', '3,500', '9,750', '1.234']);
  expect(await again(once)).toEqual(once);
});

test.each([
  ['cleanse_country', 'France'],
  ['cleanse_usa_state', 'Ohio'],
  ['cleanse_email', 'ann@example.com'],
  ['cleanse_usa_phone', '212 555 0123'],
  ['cleanse_iban', 'GB82 WEST 1234 5698 7654 32'],
  ['cleanse_date', 'whenever'],
  ['cleanse_number', 'some'],
  ['cleanse_boolean', 'perhaps'],
])('a placeholder is missing to %s', async (rule, value) => {
  const placeholders = ['n.a.', 'N / A', 'na', 'NA', 'None', '-', '?', ' null '];
  const { [value]: _, ...results } = await cleansed(rule, [value, ...placeholders]);
  expect(Object.values(results)).toEqual(placeholders.map(() => '!MISSING'));
});

test('NA stays Namibia among codes, and None stays a word in text', async () => {
  expect(await cleansed('cleanse_country', ['NA', 'ZA', 'BW', 'n.a.'])).toMatchObject({ NA: 'NA', 'n.a.': '!MISSING' });
  expect(await cleansed('cleanse_text', ['none', 'mild'], { case: 'title' })).toEqual({ none: 'None', mild: 'Mild' });
});

test('a cell of very many spaces does not hold up a cleanser', async () => {
  const padded = `${' '.repeat(1_000_000)}France`;
  expect(Object.values(await cleansed('cleanse_text', [padded]))).toEqual(['France']);
  expect(Object.values(await cleansed('cleanse_email', [padded]))).toEqual(['!TOO_LONG']);
});

test('a recipe may list very many replacements, but none twice', () => {
  const recipe = (lines) =>
    `checks:\n  - rule: cleanse_replace\n    columns: [x]\n    params:\n      replacements:\n${lines.map((line) => `        ${line}\n`).join('')}`;
  const lines = many(20_000, (n) => `a${n}: b${n}`);
  expect(Object.keys(parseRecipe(recipe(lines), 'r.yaml').checks[0].params.replacements)).toHaveLength(20_000);
  expect(() => parseRecipe(recipe(['1.1: a', '1.10: b', '"1.1": c']), 'r.yaml')).toThrow(
    'line 8: the key 1.1 is given twice',
  );
});
