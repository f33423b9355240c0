import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { scratch } from '../support/assay';
import { assay, cliPath } from '../support/cli';

const { write, path } = scratch();
const table = 'item;price;sold\ntea;2,50;03/04/2024\nbun;;05/06/2024\n';
const newFolder = () => {
  const folder = path('tmp');
  mkdirSync(folder);
  return folder;
};

test('profile prints for a person, and one JSON value with --json', () => {
  const file = write(table, 'menu.csv');
  const { stdout, stderr, status } = assay(['profile', file]);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^menu: 2 rows, 3 columns \(semicolon-delimited, UTF-8\)\nScore 83\.3\./);
  expect(stdout).toMatch(/price +number +1 +0 +1 +2\.5/);
  expect(stdout).toMatch(/Note: sold: .* Choose with --date-order/);
  expect(assay(['profile', file, '--json']).json()).toMatchObject({
    inputDataSetName: 'menu',
    countRows: 2,
    countObservations: 6,
    countMissing: 1,
    import: { delimiter: ';' },
  });
});

test('--date-order settles the columns that are in doubt', () => {
  expect(assay(['profile', write(table), '--json', '--date-order', 'mdy']).json().variables[2].min).toBe('2024-03-04');
});

test('read gives the table, from a file or from standard input', () => {
  const expected = {
    columns: ['item', 'price', 'sold'],
    rows: [
      ['tea', '2,50', '03/04/2024'],
      ['bun', '', '05/06/2024'],
    ],
  };
  expect(assay(['read', write(table), '--json']).json()).toEqual(expected);
  expect(assay(['read', '-', '--json'], { input: table }).json()).toEqual(expected);
  expect(
    assay(['read', '-', '--json', '--no-header', '--delimiter', 'semicolon', '--limit', '1'], { input: table }).json()
      .rows,
  ).toEqual([expected.columns]);
});

test('read gives every row of a table of many pages, in order', () => {
  const numbers = Array.from({ length: 12_345 }, (_, index) => String(index));
  expect(
    assay(['read', write(`n\n${numbers.join('\n')}`), '--json'])
      .json()
      .rows.flat(),
  ).toEqual(numbers);
});

test('an empty file cannot be profiled, and reads as no rows; both say so', () => {
  expect(assay(['profile', write('')])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'assay: table.csv is empty.\n',
  });
  expect(assay(['read', write(''), '--json'])).toMatchObject({
    status: 0,
    stdout: '{"columns":[],"rows":[]}\n',
    stderr: 'table.csv is empty.\n',
  });
});

test('--import-report writes the lines that were skipped or repaired', () => {
  const report = path('report.csv');
  assay(['profile', write('Title\na,b,c\n1,2,3\n4,5\n6,7,8\n'), '--import-report', report]);
  expect(readFileSync(report, 'utf8').split('\n').slice(1, 3)).toEqual([
    '"1","skipped","title","Title"',
    '"4","repaired","short_row","4,5"',
  ]);
});

test('results do not depend on the locale or the time zone', () => {
  const file = write('at,n\n2024-03-31 02:30,"1,234.5"\n2024-10-27T01:30:00+01:00,7\n');
  const variables = (env) => assay(['profile', file, '--json'], { env }).json().variables;
  expect(variables({ TZ: 'Europe/Berlin', LC_ALL: 'de_DE.UTF-8' })).toEqual(variables({ TZ: 'UTC', LC_ALL: 'C' }));
  expect(variables({ TZ: 'Asia/Bangkok', LC_ALL: 'th_TH.UTF-8' })[0].min).toBe('2024-03-31T02:30:00Z');
});

test('cells cannot command the terminal', () => {
  expect(assay(['read', write('name,n\n\x1b[31mred,1\n')]).stdout).not.toContain('\x1b');
});

test.each([
  [['profile', 'absent.csv'], /no file at absent\.csv/],
  [['profile'], /missing required argument/],
  [['frobnicate'], /unknown command/],
  [['read', '-', '--delimiter', 'ab'], /delimiter: must be/],
  [['read', '-', '--encoding', 'klingon'], /not an encoding/],
])('%j ends with status 2 and says why', (args, message) => {
  expect(assay(args, { input: table })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('--version and --help answer', () => {
  expect(assay(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(assay(['profile', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Example: assay profile'),
  });
});

test('no temporary file outlives a command, even one whose reader leaves early', async () => {
  const TMPDIR = newFolder();
  const file = write(`n\n${'123456789\n'.repeat(100_000)}`);
  assay(['profile', file], { env: { TMPDIR } });
  assay(['profile', 'absent.csv'], { env: { TMPDIR } });
  const child = spawn(process.execPath, [cliPath, 'read', file, '--json'], { env: { ...process.env, TMPDIR } });
  child.stdout.once('data', () => child.stdout.destroy());
  expect([(await once(child, 'exit'))[0], readdirSync(TMPDIR)]).toEqual([0, []]);
});
