import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPersonalByName } from '../../src-main/engine/facts/personal';
import { replacePersonalInCell } from '../../src-main/engine/personal/values';
import { asCsv, runs, useAssay } from '../support/assay';

const { load, call, finish, path } = useAssay();

/** The text of a table's report, with figures as they would be typed. */
async function reportOn(file, { checks, settings, ...choices } = {}) {
  const { id } = await load(file, { settings });
  const checked = checks && (await call('recipes.check', { datasetIds: [id], recipe: { checks } }));
  const target = path('report.html');
  await finish(call('reports.save', { datasetId: id, analysisId: checked?.analyses[0].id, path: target, ...choices }));
  await call('datasets.delete', { datasetId: id });
  return readFileSync(target, 'utf8')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/(?<=\d),(?=\d{3})/g, '');
}

const rowsOf = (count, row) => Array.from({ length: count }, (_, n) => row(n));
const towns = ['Rye', 'Deal', 'Hove'];

/** Personal values, each with the part that must not be seen. */
const planted = [
  ['zq.ode@example.org', 'zq.ode'],
  ['zq.ode@@example', 'zq.ode'],
  ['+44 7700 900731', '900731'],
  ['(212) 555-0187', '555-0187'],
  ['07700 900731', '900731'],
  ['219-09-9987', '9987'],
  ['4012888888881881', '40128888'],
  ['4012 8888 8888 1881', '8888 1881'],
  ['GB82 WEST 1234 5698 7654 32', '5698'],
  ['203.0.113.87', '113.87'],
  ['2001:db8::8a2e:7334', '8a2e'],
  ['Dr. Zqarn', 'Zqarn'],
  ['Zqarn, Hannah', 'Zqarn'],
  ['José Zqarn', 'Zqarn'],
  ['48 Zqarn Road', 'Zqarn'],
];

test('a personal value is in no part of a report, wherever it is planted', async () => {
  const plant = fc.record({
    value: fc.constantFrom(...planted),
    within: fc.constantFrom('%', ' % ', 'ask % about it', `${'and so on '.repeat(5)}%`),
    column: fc.nat(4),
    place: fc.constantFrom('cell', 'cells', 'column', 'header', 'title', 'footer', 'extra cell', 'check'),
  });
  let countShown = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(plant, { minLength: 1, maxLength: 3 }), async (plants) => {
      const header = ['id', 'qty', 'town', 'day', 'remark'];
      const rows = rowsOf(120, (n) => [n + 1, n % 7, towns[n % 3], `2024-03-${10 + (n % 19)}`, `box ${n % 4}`]);
      const [above, below, checks] = [[], [], [{ rule: 'satisfiesExpression', params: { expression: 'true' } }]];
      for (const { value, within, column, place } of plants) {
        const text = within.replace('%', value[0]);
        const count = { cell: 1, cells: 25, column: 115 }[place] ?? 0;
        for (const row of rows.slice(3, 3 + count)) row[column] = text;
        if (place === 'header') header[column] = text;
        if (place === 'title') above.push([text]);
        if (place === 'footer') below.push([text]);
        if (place === 'extra cell') rows[60].push(text);
        if (place === 'check') checks.push({ rule: 'expectedValues', columns: ['town'], params: { list: [text] } });
        checks.push({ rule: 'satisfiesExpression', params: { expression: `"${header[column]}"::TEXT::BOOLEAN` } });
      }
      const file = asCsv([...above, header, ...rows, ...below]);
      const secrets = plants.map(({ value }) => value[1]);
      const masked = await reportOn(file, { checks });
      expect(secrets.filter((secret) => masked.includes(secret))).toEqual([]);
      const open = await reportOn(file, { checks, showPersonalData: true });
      countShown += Number(secrets.some((secret) => open.includes(secret)));
    }),
    runs(25),
  );
  // Otherwise there was nothing to mask.
  expect(countShown).toBeGreaterThan(15);
}, 600_000);

test('a column is masked by its name, whatever its values are like', async () => {
  const file = asCsv([
    ['id', 'ssn', 'Password', 'DateOfBirth', 'sales_rep', 'approved by', 'town'],
    ...rowsOf(90, (n) => [
      n,
      n % 3 ? `zq${n % 5}` : 'x',
      `zqpw${n % 4}`,
      19310300 + (n % 28),
      `Zqarn${'abc'[n % 3]}`,
      'zqode',
      towns[n % 3],
    ]),
  ]);
  expect(await reportOn(file, { showPersonalData: true })).toMatch(/zqpw[^]*193103[^]*Zqarna/);
  const masked = await reportOn(file);
  expect(masked).not.toMatch(/zq|19310/i);
  expect(masked).toContain('Hove');
});

test('a value that slipped out of a personal column, or is quoted from one, is masked', async () => {
  const rows = rowsOf(200, (n) => [n, `Zqa${'bcd'[n % 3]} Zqode`, 7314450000 + n, n % 9, `box ${n % 4}`, towns[n % 3]]);
  rows[10][3] = 'Zqux Zqarn';
  rows[20][3] = 7314459999;
  rows[30].splice(1, 0, 'zqextra', 'zqmore');
  for (const row of rows.slice(100, 160)) row[4] = 'ZQAB ZQODE';
  const file = asCsv([['id', 'customer', 'phone', 'qty', 'remark', 'town'], ...rows]);
  expect(await reportOn(file, { showPersonalData: true })).toMatch(/(?=[^]*Zqux)(?=[^]*7314459999)(?=[^]*ZQAB)/);
  const masked = await reportOn(file);
  expect(masked).not.toMatch(/zq|73144/i);
  for (const text of ['Hove', 'box 1', 'to 199']) expect(masked).toContain(text);
});

test('a row of data that was taken for the header is masked whole', async () => {
  const file = asCsv(rowsOf(30, (n) => [`Zqa${'bcd'[n % 3]} Zqode`, `zq${n}@example.org`, n ? '' : '1931-03-10']));
  const settings = { headerRows: 1 };
  expect(await reportOn(file, { settings, showPersonalData: true })).toContain('<h3>Zqab Zqode</h3>');
  expect(await reportOn(file, { settings })).not.toMatch(/<h3>Zq|zq\d|1931/);
});

test.each([
  ['Spoke to Zqarn Zqode about the refund', 'Spoke to # about the refund'],
  ['please ring 7314450000 after six', 'please ring # after six'],
  ['login ok, password: zq!7 for now', 'login ok, # for now'],
  ['spoke to hannah zqarn, twice', 'spoke to #, twice'],
  ['by peter.zqode2', 'by #'],
  ['{"password":"zq7"}', '{"#'],
  ['zq%40example.org', '#'],
  ['Contact: Zqarn Zqode', 'Contact: #'],
  ['twins, born 4 March 1931', 'twins, #'],
  ['id=7,zq@example.org', 'id=7,#'],
])('free text loses its personal parts: %s', (text, wanted) => {
  expect(replacePersonalInCell(text, '#')).toBe(wanted);
});

test('ordinary values are left alone', () => {
  const ordinary = [
    ...['2024-03-05 10:30:00', '05.03.2024', '05/03/2024 10:30', '1 234 567,89', '0.0123456789012', '+1234567.89'],
    ...['1709634600', '10:30:00', '1.2.3', 'ORD-2024-000123', 'New York', 'Firm Fixed Price', '3 @ 5.00'],
    ...['San Francisco', 'St. Louis', 'Master of Fine Arts', '012345678905'],
    'paid 1 200 000 on 2024-03-05',
  ];
  expect(ordinary.map((text) => replacePersonalInCell(text, '#'))).toEqual(ordinary);
});

test('a name speaks of personal data, unless the column only describes or counts it', () => {
  const personal = [
    'pwd',
    'APIKey',
    'E-Mail 2',
    'Geburtsdatum',
    'staff_name',
    'Cashier',
    'Prénom',
    'assignedTo',
    'name',
    ...['updated_by', 'service_password', 'userpassword', 'CUSTDOB', 'provider_phone', 'legal_name', 'team_lead'],
  ];
  const plain = [
    'product_name',
    'email_status',
    'customer_type',
    'headphones',
    'user_agent',
    'birth_rate',
    'shipping',
    'country_of_birth',
    'has_email',
    'password_changed_at',
    'sorted_by',
  ];
  expect([...personal, ...plain].filter((name) => isPersonalByName(name, 'string'))).toEqual(personal);
  expect(['dob', 'PIN', 'staff', 'customer'].filter((name) => isPersonalByName(name, 'integer'))).toEqual([
    'dob',
    'PIN',
  ]);
});

test.each([
  [
    'a file with no header',
    rowsOf(30, (n) => [`Zqarn${'abc'[n % 3]}`, `u${n}@example.org`, `1931-03-${10 + (n % 9)}`, n]),
    /Zqarn|1931/,
  ],
  [
    'a table of keys and values',
    [['field', 'value'], ...rowsOf(8, (n) => (n % 2 ? ['password', 'zqarn'] : ['town', 'Hove']))],
    /zqarn/,
  ],
  [
    'a column of yes and no',
    [['id', 'password'], ...rowsOf(30, (n) => [n, n === 7 ? 'zqarn' : ['yes', 'no'][n % 2]])],
    /zqarn/,
  ],
])('values that nothing else marks are masked in %s', async (_, rows, secret) => {
  expect(await reportOn(asCsv(rows), { showPersonalData: true })).toMatch(secret);
  expect(await reportOn(asCsv(rows))).not.toMatch(secret);
});
