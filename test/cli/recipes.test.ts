import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const files = scratch();
const orders = 'customer;billed;paid;email\n1;10,10;10,11; ann@Example.com\n9;5;7;\n2;1;1;=cmd\n';
const recipe = (checks) =>
  files.write(
    `import: { delimiter: ";" }
rules:
  - name: within
    inputs: [{ name: billed, dataType: DECIMAL }, { name: paid, dataType: DECIMAL }]
    parameters: [{ name: slack, dataType: DECIMAL }]
    conditions: [{ name: overpaid, when: "paid > billed + slack", result: INVALID }]
checks:
${checks.map((check) => `  - ${check}`).join('\n')}`,
    'recipe.yaml',
  );
const within = (severity) =>
  `{ rule: within, columns: [billed, paid], params: { slack: 0.01 }, severity: ${severity} }`;

test('check exits with 1 for a failed error, 0 for a warning, and 2 if it could not check', () => {
  const statusOf = (...checks) => assay(['check', files.write(orders), '--recipe', recipe(checks)]).status;
  expect([
    statusOf(within('error')),
    statusOf(within('warning')),
    statusOf('{ rule: notNull, columns: [phone] }'),
  ]).toEqual([1, 0, 2]);
});

test('check takes a folder, keeps the order of the recipe, and writes the failing rows', () => {
  const folder = dirname(files.write(orders, 'orders.csv'));
  writeFileSync(join(folder, 'customers.csv'), 'id;name\n1;Ann\n2;\n');
  const checks = [
    '{ rule: existsIn, dataset: orders, columns: [customer], params: { dataset: customers, column: id } }',
    '{ rule: notNull, dataset: customers, columns: [name], coverage: 0.5 }',
    '{ rule: required_column, dataset: orders, columns: [paid] }',
  ];
  const failing = files.path('failing.csv');
  const { status, json } = assay(['check', folder, '--recipe', recipe(checks), '--json', '--failing', failing]);
  expect(status).toBe(1);
  expect(json()).toMatchObject({
    qualityScore: 67,
    checks: [
      { rule: 'existsIn', columns: ['customer'], status: 'failed', countFailed: 1 },
      { rule: 'notNull', status: 'passed', countFailed: 1 },
      { rule: 'required_column', status: 'passed' },
    ],
  });
  expect(json().dqScore).toBeCloseTo((100 * (2 / 3 + 1 / 2 + 1)) / 3);
  expect(readFileSync(failing, 'utf8')).toMatch(/orders,2,customer,9,.*is not in id of customers/);
});

test('clean writes the whole table with what could be mended', () => {
  const out = files.path('clean.csv');
  const checks = [
    '{ rule: cleanse_email, columns: [email] }',
    '{ rule: cleanse_number, columns: [paid] }',
    within('error'),
  ];
  const { json } = assay(['clean', '-', '--recipe', recipe(checks), '--out', out, '--json'], { input: orders });
  expect(json()).toEqual({
    countRows: 3,
    countChangedCells: 2,
    countGuarded: 1,
    countUnreadLines: 0,
    countRemoved: 0,
    countUnmatched: 0,
  });
  expect(readFileSync(out, 'utf8').split(/\r?\n/)).toEqual([
    'customer,billed,paid,email',
    '1,"10,10",10.11,ann@example.com',
    '9,5,7,',
    "2,1,1,'=cmd",
    '',
  ]);
});

test('clean never writes over its input', () => {
  const path = files.write(orders);
  const { status, stderr } = assay([
    'clean',
    path,
    '--recipe',
    recipe(['{ rule: cleanse_email, columns: [email] }']),
    '--out',
    path,
  ]);
  expect([status, readFileSync(path, 'utf8')]).toEqual([2, orders]);
  expect(stderr).toMatch(/is the input/);
});

test('among related tables, a check that names no dataset is for those that have its columns', () => {
  const folder = dirname(files.write(orders, 'orders.csv'));
  writeFileSync(join(folder, 'customers.csv'), 'id\n1\n2\n');
  const related = '{ rule: existsIn, dataset: orders, columns: customer, params: { dataset: customers, column: id } }';
  const { checks } = JSON.parse(
    assay(['check', folder, '--recipe', recipe([within('error'), related]), '--json']).stdout,
  );
  expect(checks.map(({ dataset, countFailed }) => [dataset, countFailed])).toEqual([
    ['orders', 1],
    ['orders', 1],
  ]);
});

test("a recipe's column settings ignore case, as its checks do", () => {
  const out = files.write('', 'out.csv');
  const settings = 'columns: [{ name: day, dateOrder: dmy }]\nchecks: [{ rule: cleanse_date, columns: day }]';
  assay(['clean', files.write('Day\n01/02/2024\n'), '--recipe', files.write(settings, 'recipe.yaml'), '--out', out]);
  expect(readFileSync(out, 'utf8')).toBe('Day\n2024-02-01\n');
});

test('clean refuses to give decimal points to only some rows of a column', () => {
  const some = recipe(['{ rule: cleanse_number, columns: billed, filter: customer = 1 }']);
  const { status, stderr } = assay([
    'clean',
    files.write(orders),
    '--recipe',
    some,
    '--out',
    files.write('', 'out.csv'),
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('decimal commas beside decimal points')]);
});

test('the failing rows of many checks are in order of row, then check', () => {
  const limits = Array.from({ length: 45 }, (_, limit) => limit);
  const checks = limits.map((limit) => `{ rule: lessThan, name: c${limit}, columns: n, params: { value: ${limit} } }`);
  const out = files.write('', 'out.csv');
  assay(['check', files.write('n\n99\n30\n'), '--recipe', recipe(checks), '--failing', out]);
  const lines = readFileSync(out, 'utf8').trim().split('\n').slice(1);
  expect(lines.map((line) => line.replace(/,.*,(c\d+),error/, ' $1'))).toEqual([
    ...limits.map((limit) => `1 c${limit}`),
    ...limits.slice(0, 30).map((limit) => `2 c${limit}`),
  ]);
});
