import { expect, test } from 'vitest';
import { parseRecipe } from '../../src-main/engine/rules/recipe-file';
import { useAssay } from '../support/assay';
import { checking } from '../support/checking';

const assay = checking(useAssay());
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const failures = async (dataset, specs) => (await assay.run(dataset, specs)).checks.map((check) => check.countFailed);

test.each([2n ** 62n, 10n ** 22n])('integers near %s stay apart, beside a mismatched cell too', async (base) => {
  const long = (step) => String(base + BigInt(step));
  await assay.table([['key'], ...upTo(30).map((row) => [long(row)])], `keys${base}.csv`);
  const rows = upTo(40).map((row) => [row === 5 ? 'bad' : long(row), long(row === 7 ? 8 : row), String(row % 2)]);
  const dataset = await assay.table([['a', 'b', 'odd'], ...rows]);
  const cases = [
    [2, { rule: 'equalToField', columns: ['a'], params: { field_name: 'b' } }],
    [2, { rule: 'greaterThanField', columns: ['a'], params: { field_name: 'b' } }],
    [2, { rule: 'compare_pair_decimal_values_eq', columns: ['a', 'b'] }],
    [2, { rule: 'compare_pair_int_values_eq', columns: ['a', 'b'] }],
    [2, { rule: 'satisfiesExpression', params: { expression: 'a = b' } }],
    [1, { rule: 'isType', columns: ['a'], params: { type: 'integer' } }],
    [11, { rule: 'existsIn', columns: ['a'], params: { dataset: `keys${base}`, column: 'key' } }],
    [29, { rule: 'between', columns: ['a'], params: { min: long(10), max: long(20) } }],
    [38, { rule: 'unique', columns: ['odd'], filter: `b > ${long(2)}` }],
  ] as const;
  expect(
    await failures(
      dataset,
      cases.map(([, spec]) => spec),
    ),
  ).toEqual(cases.map(([count]) => count));
});

test('a column with no values fits any expression', async () => {
  const specs = [
    ...['none > 0', 'none * 2 > id', "none > DATE '2020-01-01'", "lower(none) = 'x'", 'none', 'none IS NOT NULL'].map(
      (expression) => ({ rule: 'satisfiesExpression', params: { expression } }),
    ),
    { rule: 'predictedBy', columns: ['id'], params: { expression: 'none', tolerance: 0 } },
    { rule: 'notNull', columns: ['none'], filter: 'none > 0' },
  ];
  expect(
    await failures(
      await assay.table([
        ['id', 'none'],
        ['7', ''],
      ]),
      specs,
    ),
  ).toEqual([0, 0, 0, 0, 0, 1, 0, 0]);
  expect(await failures(await assay.table([['id', 'none']]), specs)).toEqual(specs.map(() => 0));
});

test("a check's columns are those that it judges, whether or not its filter uses them", async () => {
  const dataset = await assay.table([
    ['a', 'b', 'c'],
    ['1', '2', '3'],
  ]);
  const spec = { rule: 'lessThanField', columns: ['c'], params: { field_name: 'a' }, filter: 'a < b' };
  expect((await assay.run(dataset, [spec])).checks[0].columnIndexes).toEqual([2, 0]);
});

test('a filter that cannot be computed is explained without SQL', async () => {
  const dataset = await assay.table([['a'], ['0'], ['2']]);
  const { checks } = await assay.run(dataset, [{ rule: 'notNull', columns: ['a'], filter: '1 / a > 0' }]);
  expect(checks[0].message).toBe('It could not be computed: Division by zero.');
});

test('a recipe may have any line ends, and what pasting leaves in it is named', () => {
  expect(parseRecipe('checks:\r  - rule: rowCount\r', 'r.yaml').checks).toHaveLength(1);
  expect(() => parseRecipe('```yaml\nchecks: []\n```', 'r.yaml')).toThrow('Remove the lines');
  expect(() => parseRecipe('// mine\n{\n"checks": []}', 'r.json')).toThrow('A comment starts');
  expect(() => parseRecipe('rules:\u00a0[]\nchecks: []', 'r.yaml')).toThrow('no-break');
});
