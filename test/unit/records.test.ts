import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs, useAssay } from '../support/assay';
import { checking } from '../support/checking';

const assay = checking(useAssay());
const judged = (rule, rows, params = {}) => assay.call('records.judge', { rule, rows, params });

test('records that arrive together each get what a sample row gets', async () => {
  await assay.publish({
    name: 'priced',
    inputs: [
      { name: 'x', dataType: 'DECIMAL' },
      { name: 's', dataType: 'STRING' },
    ],
    conditions: [{ name: 'dear', when: 'x + 0.1 > 0.3 AND s::INTEGER > 1', result: 'INVALID' }],
    outputs: [
      { name: 'out_s', expression: 'upper(s)' },
      { name: 'out_twice', expression: 'x * 2' },
    ],
  });
  const rules = {
    priced: ['x', 's'],
    cleanse_email: ['in_email'],
    cleanse_date: ['in_date'],
    cleanse_number: ['in_number'],
    compare_pair_int_values_lt: ['in_value_a', 'in_value_b'],
    notFuture: ['value'],
  };
  const text = fc.constantFrom(
    '',
    ' ',
    'N/A',
    '-',
    '0.2',
    '2',
    '$1,200',
    'é"\\',
    'a\0b',
    ' A@b.com',
    'a@b.com',
    '13/01/2024',
    '01/02/2024',
    '2999-01-01',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.entries(rules)),
      fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 12 }),
      async ([rule, inputs], pairs) => {
        const records = pairs.map((pair) => Object.fromEntries(inputs.map((name, place) => [name, pair[place]])));
        const answers = await Promise.all(records.map((record) => judged(rule, [record])));
        const { results } = await assay.call('rules.test', { rule, records });
        const comparable = (row) => (row.at(-2) === 'ERROR' ? ['ERROR'] : row);
        expect(answers.map(({ rows }) => comparable(rows[0]))).toEqual(
          results.map(({ outputs, tag, category }) => comparable([...Object.values(outputs), tag, category])),
        );
      },
    ),
    runs(30),
  );
});

test('a rule that compares records sees those of its own request alone', async () => {
  const [first, second] = await Promise.all([judged('unique', [['a'], ['a'], ['b']]), judged('unique', [['b']])]);
  expect([...first.rows, ...second.rows].map((row) => row[1])).toEqual(['INVALID', 'INVALID', 'VALID', 'VALID']);
});

test('half a surrogate pair does not fail the records beside it', async () => {
  const answers = await Promise.all(
    ['\ud800', '\\ud800', 'abc'].map((text) => judged('maxLength', [[text]], { value: 3 })),
  );
  expect(answers.map(({ rows }) => rows[0][1])).toEqual(['VALID', 'INVALID', 'VALID']);
});

test('a large batch keeps its order, and only its counts are kept', async () => {
  const rows = Array.from({ length: 12_000 }, (_, row) => [String(row % 3 === 0 ? -row - 1 : row)]);
  expect((await judged('notNegative', rows)).rows.map(([tag]) => tag)).toEqual(
    rows.map((_, row) => (row % 3 === 0 ? 'NEGATIVE' : '')),
  );
  await judged('notNegative', [{ value: null }]);
  expect((await assay.call('records.counts')).find(({ rule }) => rule === 'notNegative')).toMatchObject({
    countRequests: 2,
    countRecords: 12_001,
    countInvalid: 4000,
    countMissing: 1,
  });
});

test('a record or a rule that does not fit is refused by name', async () => {
  await expect(judged('cleanse_email', [['a', 'b']])).rejects.toThrow(
    'Record 1 has 2 values. The rule takes in_email.',
  );
  await expect(judged('cleanse_email', [{ email: 'a' }])).rejects.toThrow(/a value named email/);
  await expect(judged('rowCount', [])).rejects.toThrow(/needs a dataset/);
  await expect(judged('nonesuch', [])).rejects.toMatchObject({ code: 'not_found' });
});
