import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const files = scratch();
const recipe = (...checks) => files.write(JSON.stringify({ checks }), 'recipe.json');
const filled = { rule: 'notNull', columns: ['id'] };
const damaged = () => files.write('{"id":1}\n{"id":2}\n{"id":3}\n{"id":4,\n{"id":5,\n', 'a.jsonl');

function folderOf(tables) {
  const folder = dirname(files.path());
  for (const [name, text] of Object.entries(tables)) writeFileSync(join(folder, name), text);
  return folder;
}

test('check leads with the verdict, in text and in JSON, and does not pass unread lines', () => {
  const args = ['check', damaged(), '--recipe', recipe(filled)];
  const { status, stdout } = assay(args);
  expect([status, stdout.split('\n')[0]]).toEqual([2, 'Not checked. 2 lines could not be read, and were not checked.']);
  expect(Object.entries(assay([...args, '--json']).json())[0]).toMatchObject(['verdict', { obstacle: 'unread_lines' }]);
});

test('check passes with a failed warning, and says so', () => {
  const { status, stdout } = assay([
    'check',
    files.write('id,n\n1,2\n,3\n'),
    '--recipe',
    recipe({ ...filled, severity: 'warning' }),
  ]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Passed with 1 warning\./)]);
});

test('check does not pass a header with no rows', () => {
  const { status, json } = assay(['check', files.write('id,n\n'), '--recipe', recipe(filled), '--json']);
  expect([status, json()]).toMatchObject([2, { dqScore: null, qualityScore: null, checks: [{ status: 'skipped' }] }]);
});

test('a table that has left a folder is not stood in for by the one that is left', () => {
  const folder = folderOf({ 'customers.csv': 'id,n\n1,2\n' });
  const { status, stdout } = assay(['check', folder, '--recipe', recipe({ ...filled, dataset: 'orders' })]);
  expect([status, stdout]).toEqual([2, expect.stringContaining('There is no dataset named orders')]);
});

test('two files of the name that a recipe checks are refused', () => {
  const folder = folderOf({ 'orders.csv': 'id,n\n1,2\n', 'orders.tsv': 'id\tn\n\t2\n' });
  const { status, stderr } = assay(['check', folder, '--recipe', recipe({ ...filled, dataset: 'orders' })]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('orders.csv or orders.tsv')]);
});

test('clean writes what it could read, counts the rest, and exits with 2', () => {
  const out = files.path('out.csv');
  const args = ['clean', damaged(), '--recipe', recipe(), '--out', out];
  const { status, json } = assay([...args, '--json']);
  expect([status, json()]).toMatchObject([2, { countRows: 3, countUnreadLines: 2 }]);
  expect(readFileSync(out, 'utf8')).toMatch(/^id\r?\n1\r?\n2\r?\n3\r?\n$/);
  expect(assay(args).stdout).toContain('It lacks 2 lines that could not be read.');
});
