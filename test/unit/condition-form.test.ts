import { DuckDBInstance } from '@duckdb/node-api';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expressionOf, meanings, operators, renameInForm } from '../../src-shared/rules/condition-form';
import { renameIn, writeName } from '../../src-shared/rules/expression-text';
import { runs, useAssay } from '../support/assay';

const assay = useAssay();

const compare = (name, operator, ...values) => ({
  left: { name },
  operator,
  right: values.map((value) => ({ value })),
});
const all = (...items) => ({ match: 'all', items });
const written = (dataType, operator, ...values) =>
  expressionOf(all(compare('x', operator, ...values)), [{ name: 'x', dataType }]);

async function holds(form, inputs, records) {
  const conditions = [{ name: 'c', when: expressionOf(form, inputs).when, result: 'INVALID' }];
  const { problems, results } = await assay.call('rules.test', { rule: { name: 'r', inputs, conditions }, records });
  expect(problems).toEqual([]);
  return results.map(({ outcome }) => ({ CONDITION_MATCHED: true, FALLBACK: false })[outcome]);
}

test('groups nest, names are quoted only where they need it, and text is escaped', () => {
  const inputs = [
    { name: 'order', dataType: 'STRING' },
    { name: 'net "price"', dataType: 'DECIMAL' },
    { name: 'due', dataType: 'DATE' },
  ];
  const either = [compare('net "price"', 'between', '-1.5', ' 2 '), compare('due', 'lessThan', '2024-02-29')];
  expect(expressionOf(all(compare('order', 'equals', "O'Neil"), { match: 'any', items: either }), inputs).when).toBe(
    `"order" = 'O''Neil' AND ("net ""price""" BETWEEN -1.5 AND 2 OR due < DATE '2024-02-29')`,
  );
});

test.each([
  ['INTEGER', '2.5', 'not a whole number'],
  ['INTEGER', '1 OR true', 'not a whole number'],
  ['DECIMAL', '1,500', 'not a number'],
  ['DECIMAL', '0.1234567', 'six decimal places'],
  ['DATE', '2023-02-29', 'not a date'],
  ['DATE', '01/02/2024', 'such as 2024-12-31'],
  ['DATETIME', '2024-01-01 25:00', 'not a date and time'],
  ['BOOLEAN', 'maybe', 'not true or false'],
  ['STRING', '', 'Type a value'],
])('a %s is not compared with “%s”', (dataType, value, message) => {
  expect(written(dataType, 'equals', value)).toEqual({ when: '', problem: expect.stringContaining(message) });
});

// The type, the right side, a cell for which it holds and one for which it does not.
const cases = {
  isMissing: ['DATE', [], '', '2024-01-01'],
  isFilled: ['STRING', [], 'a', ''],
  equals: ['BOOLEAN', ['Yes'], 'true', 'false'],
  notEquals: ['STRING', ['a'], 'A', 'a'],
  lessThan: ['DECIMAL', ['0.3'], '0.299999', '0.30'],
  atMost: ['INTEGER', ['9007199254740992'], '9007199254740992', '9007199254740993'],
  greaterThan: ['DATETIME', ['2024-01-01 10:00'], '2024-01-01 10:00:01', '2024-01-01 10:00:00'],
  atLeast: ['DATE', ['2024-02-29'], '2024-02-29', '2024-02-28'],
  between: ['INTEGER', ['-2', '+2'], '-2', '3'],
  notBetween: ['DECIMAL', ['.5', '2.'], '2.01', '2'],
  isOneOf: ['STRING', ['a,b', 'c'], 'a,b', 'a'],
  isNotOneOf: ['INTEGER', ['1', '2'], '3', '2'],
  contains: ['STRING', ['%'], '5%', '5'],
  notContains: ['STRING', ['_'], 'ab', 'a_b'],
  startsWith: ['STRING', ['a'], 'ab', 'ba'],
  endsWith: ['STRING', ['\\'], 'a\\', '\\a'],
  matches: ['STRING', ['\\d+'], '12', '12a'],
  notMatches: ['STRING', ['a|b'], 'ab', 'b'],
  shorterThan: ['STRING', ['3'], 'éé', 'abc'],
  longerThan: ['STRING', ['3'], 'abcd', 'ééé'],
  inFuture: ['DATETIME', [], '2999-01-01 00:00:00', '1999-01-01 00:00:00'],
};

test.each(operators)('%s does what its label says, and only isMissing holds for a missing cell', async (operator) => {
  const [dataType, values, yes, no] = cases[operator];
  const records = [{ x: yes }, { x: no }, {}];
  const found = await holds(all(compare('x', operator, ...values)), [{ name: 'x', dataType }], records);
  expect(found, meanings[operator].label).toEqual([true, false, operator === 'isMissing']);
});

const awkward = fc.string({ unit: fc.constantFrom(...`'"\\-;/*$?()é😀 x`), maxLength: 8 }).map((text) => `x${text}x`);

test('any text under any name equals itself and nothing else', async () => {
  const property = fc.asyncProperty(awkward, awkward, async (name, text) => {
    const records = [{ [name]: text }, { [name]: `${text}x` }];
    const found = await holds(all(compare(name, 'equals', text)), [{ name, dataType: 'STRING' }], records);
    expect(found).toEqual([true, false]);
  });
  await fc.assert(property, runs(25));
});

test('renaming in a form and renaming in its expression agree', async () => {
  const names = fc.oneof(awkward, fc.constantFrom('date', 'length', 'order', 'a'));
  const property = fc.property(names, names, (name, newName) => {
    const form = all(
      compare(name, 'equals', name),
      compare(name, 'longerThan', '2'),
      compare('t', 'atMost', '2024-01-01'),
    );
    const when = (shown, input) =>
      expressionOf(shown, [
        { name: input, dataType: 'STRING' },
        { name: 't', dataType: 'DATE' },
      ]).when;
    expect(when(form, name)).not.toBe('');
    expect(renameIn(when(form, name), name, newName)).toBe(when(renameInForm(form, name, newName), newName));
  });
  await fc.assert(property, runs(100));
});

test('a rename leaves functions, units, texts and comments alone', () => {
  expect(renameIn(`day(Day + INTERVAL 3 DAY) = extract(day FROM "day") -- day`, 'day', 'due on')).toBe(
    `day("due on" + INTERVAL 3 DAY) = extract(day FROM "due on") -- day`,
  );
});

test("each of DuckDB's keywords can be a name", async () => {
  const connection = await (await DuckDBInstance.create()).connect();
  const words = (await connection.runAndReadAll('SELECT keyword_name FROM duckdb_keywords()')).getRows().flat();
  const found = await connection.runAndReadAll(
    `SELECT ${words.map((word) => `${writeName(word)} = 7`)} FROM (SELECT ${words.map((word) => `7 AS "${word}"`)})`,
  );
  expect(found.getRows()).toEqual([words.map(() => true)]);
});
