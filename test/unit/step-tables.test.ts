import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { Database } from '../../src-main/engine/sql/database';
import { sql } from '../../src-main/engine/sql/sql';
import { saveTable } from '../../src-main/engine/sql/table-file';
import { openAssay } from '../../src-main/procedures/assay';
import { SharedTables } from '../../src-main/workspace/shared-tables';
import { Tables } from '../../src-main/workspace/tables';
import { idle } from '../faults/jobs';
import { asCsv, driving, resources, scratch } from '../support/assay';
import { checking } from '../support/checking';

const files = scratch();
const folder = files.path('workspace');
let assay, database;
beforeAll(async () => {
  const opened = vi.spyOn(Database, 'open');
  assay = await openAssay({ folder, resources });
  database = await opened.mock.results[0].value;
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => assay.close());
const driver = checking(driving(() => assay, files));
const { call, finish, load } = driver;

const start = ({ id }, ...steps) => call('steps.add', { datasetId: id, steps });
const add = (dataset, ...steps) => finish(start(dataset, ...steps));
const replace = (column, values) => ({ step: 'replace', column, values });
const rowsOf = async ({ id }, offset = 0) =>
  (await call('rows.page', { datasetId: id, offset, limit: 50 })).rows.map(({ cells }) => cells);
const countStored = async () => (await database.interactive().tuples(sql`FROM duckdb_tables()`)).length;
const numbered = (length, rowAt) => Array.from({ length }, (_, n) => rowAt(n));

test('a table that is read just as its step is saved still goes with its dataset', async () => {
  const dataset = await load('id,town\n1,Bren\n2,Oslo\n');
  const { adopt } = Tables.prototype;
  vi.spyOn(Tables.prototype, 'adopt').mockImplementation(async function (...given) {
    expect((await rowsOf(dataset))[0]).toEqual(['1', 'Bern']);
    return adopt.apply(this, given);
  });
  await add(dataset, replace('town', { Bren: 'Bern' }));
  await call('datasets.delete', { datasetId: dataset.id });
  expect([await countStored(), readdirSync(join(folder, 'data/tables'))]).toEqual([0, []]);
});

test('many steps on one column keep only a few of their tables', async () => {
  const dataset = await load('id,town\n1,t0\n2,Oslo\n');
  for (let n = 0; n < 30; n++) await add(dataset, replace('town', { [`t${n}`]: `t${n + 1}` }));
  expect((await rowsOf(dataset))[0]).toEqual(['1', 't30']);
  await expect.poll(countStored).toBeLessThan(15);
});

test('a columnar copy stays while a table has columns in it, and can be attached again as it is let go', async () => {
  const path = join(folder, 'data/assay-scratch/copy.duckdb');
  await saveTable(database.interactive(), sql`(SELECT 'x' AS c0)`, path);
  const shared = new SharedTables(database);
  const first = await shared.attach(path, ['a']);
  const [, held] = await Promise.all([first.close(), shared.attach(path, ['a'])]);
  await shared.remove(path);
  expect(await database.interactive().tuples(sql`FROM ${held.value.name}`)).toEqual([['x']]);
  expect(existsSync(path)).toBe(true);
  await held.close();
  expect(existsSync(path)).toBe(false);
});

test.each([
  ['one column nearly tells rows apart', (n) => [`k${n}`, 'x']],
  ['only several columns do', (n) => [`k${n % 10}`, `j${Math.floor(n / 10)}`]],
])('duplicate rows are counted after each step, where %s', async (_, keyAt) => {
  const rows = [...numbered(100, (n) => [...keyAt(n), 'p']), [...keyAt(0), 'q'], [...keyAt(1), 'r']];
  const dataset = await load(asCsv([['a', 'b', 'c'], ...rows]));
  for (const [column, from, to] of [
    [2, 'q', 'p'],
    [2, 'r', 'p'],
    [0, 'k5', 'k6'],
    [1, 'j2', 'j3'],
    [2, 'p', ''],
  ] as const) {
    await add(dataset, replace('abc'[column], { [from]: to }));
    for (const row of rows) if (row[column] === from) row[column] = to;
    const { profile } = await call('datasets.get', { datasetId: dataset.id });
    expect(profile.countDuplicateRows).toBe(rows.length - new Set(rows.map(String)).size);
  }
});

test('a few values are replaced as many are', async () => {
  const values = { '': 'none', a: 'b', b: 'a', "it's": '' };
  const padding = Object.fromEntries(numbered(20, (n) => [`absent${n}`, 'x']));
  for (const given of [values, { ...values, ...padding }]) {
    const dataset = await load("id,v\n1,a\n2,\n3,b\n4,it's\n5,A\n");
    await add(dataset, replace('v', given));
    expect((await rowsOf(dataset)).map(([, v]) => v)).toEqual(['b', 'none', 'a', '', 'A']);
  }
});

test('a cleanser gives each row its own text and outcome when there are enough texts for threads', async () => {
  const forms = [(n) => `A${n}@b.com`, (n) => `"é\\${n}`, (n) => `<😀${n}@b.com>`, (n) => ` ü${n}@B.com`];
  const length = 130_000;
  const dataset = await load(asCsv([['n', 'email'], ...numbered(length, (n) => [n, forms[n % 4](n)])]));
  const spec = { rule: 'cleanse_email', columns: ['email'] };
  const { outcomes } = (await driver.run(dataset, [spec])).checks[0];
  expect(outcomes.filter(({ count }) => count > 0).map(({ tag, count }) => [tag, count])).toEqual(
    ['BAD_MAILBOX', 'LOWER_CASED', 'NO_AT_SIGN', 'SPACES_REMOVED,LOWER_CASED'].map((tag) => [tag, length / 4]),
  );
  await add(dataset, { step: 'cleanse', ...spec });
  const expected = (n) => [`a${n}@b.com`, forms[1](n), forms[2](n), `ü${n}@b.com`][n % 4];
  for (const offset of [0, 122_860, length - 50])
    expect(await rowsOf(dataset, offset)).toEqual(numbered(50, (n) => [`${offset + n}`, expected(offset + n)]));
});

test('the checks run once after steps that follow one another', async () => {
  const dataset = await load('id,town\n1,t0\n2,Oslo\n');
  await call('checks.add', { datasetId: dataset.id, specs: [{ rule: 'notNull', columns: ['town'] }] });
  await idle(driver);
  await Promise.all(numbered(4, (n) => add(dataset, replace('town', { [`t${n}`]: `t${n + 1}` }))));
  await idle(driver);
  const { version } = await call('datasets.get', { datasetId: dataset.id });
  const runs = await call('analyses.list', { datasetId: dataset.id });
  expect(runs.map(({ versionId }) => versionId)).toEqual([version.id]);
});
