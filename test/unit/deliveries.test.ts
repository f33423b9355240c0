import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';
import { operating } from '../support/operating';
import { number, row, text, workbookOf } from '../support/workbook';

const files = scratch();
const folder = files.path('workspace');
let assay;
beforeAll(async () => void (assay = await openAssay({ folder, resources })));
afterAll(() => assay.close());
const steps = driving(() => assay, files);
const { call, finish, load, page, write } = steps;

const detailOf = ({ id }) => call('datasets.get', { datasetId: id });
const cellsOf = async (dataset) => (await page(dataset)).rows.map(({ cells }) => cells);
const sheet = (name, ...values) =>
  row(text('id'), text(name)) + values.map((value, index) => row(number(index + 1), number(value))).join('');
const book = (second, ...values) => workbookOf({ Totals: sheet('total', 9, 9), [second]: sheet('kilos', ...values) });
const cyrillic = (town) => iconv.encode(`id,town\n1,${town}\n`, 'windows-1251');

describe('a new version is read with the settings that were chosen', () => {
  test('such as the sheet', async () => {
    const { id: datasetId } = await load(await book('Parcels', 5), {
      name: 'may.xlsx',
      settings: { sheet: 'Parcels' },
    });
    const next = await load(await book('Parcels', 6, 7), { name: 'june.xlsx', datasetId });
    expect([next.version.settings, (await cellsOf(next)).flat()]).toEqual([{ sheet: 'Parcels' }, ['1', '6', '2', '7']]);
  });

  test('beside those that come with it, unless it is to take none', async () => {
    const { id: datasetId } = await load(cyrillic('Тверь'), { settings: { encoding: 'windows-1251' } });
    const next = await load(cyrillic('Сочи'), { datasetId, settings: { headerRows: 1 } });
    expect([next.version.settings, await cellsOf(next)]).toEqual([
      { encoding: 'windows-1251', headerRows: 1 },
      [['1', 'Сочи']],
    ]);
    await finish(call('imports.start', { path: write('id,town\n1,Омск\n'), datasetId, carrySettings: false }));
    expect([(await detailOf(next)).version.settings, await cellsOf(next)]).toEqual([{}, [['1', 'Омск']]]);
  });

  test('though a column has truly gone', async () => {
    const { id: datasetId } = await load('a;b;c\n1;2;3\n', { settings: { delimiter: ';' } });
    expect((await load('a;b\n1;2\n', { datasetId })).profile.countVariables).toBe(2);
  });

  test.each([
    ['sheet', () => book('May', 5), { sheet: 'May' }, () => book('June', 6), /sheet "May".* It has: Totals, June/],
    ['encoding', () => cyrillic('Тверь'), { encoding: 'windows-1251' }, () => 'id,town\n1,Сочи\n', /It is in UTF-8/],
    ['delimiter', () => 'a;b\n1;2\n', { delimiter: ';' }, () => 'a,b\n1,2\n', /delimiter ";".* lacks a and b/],
    ['title', () => 'May\na,b\n1,2\n', { skipLines: 1 }, () => 'a,b\n1,2\n3,4\n', /skipLines 1.* lacks a and b/],
  ])('and is refused where its %s no longer fits them', async (_, first, settings, second, message) => {
    const dataset = await load(await first(), { settings });
    await expect(load(await second(), { datasetId: dataset.id })).rejects.toThrow(message);
    expect((await detailOf(dataset)).versions).toHaveLength(1);
  });

  test('when a datastore brings it', async () => {
    const { folder: addFolder, run, datasetOf } = operating(steps);
    const store = await addFolder({ 'towns.csv': cyrillic('Тверь') });
    const dataset = await datasetOf(await run(store.id));
    await finish(call('imports.reread', { datasetId: dataset.id, settings: { encoding: 'windows-1251' } }));
    store.put('towns.csv', cyrillic('Сочи'));
    await run(store.id);
    expect(await cellsOf(dataset)).toEqual([['1', 'Сочи']]);
    store.put('towns.csv', 'id,town\n1,Омск\n');
    for (const settings of [{}, { recordLimit: 1 }])
      expect((await run(store.id, settings)).results[0].message).toMatch(/does not fit the settings.* It is in UTF-8/);
  });
});

describe('deleting a version', () => {
  const remove = ({ id }, ...versions) =>
    finish(call('datasets.deleteVersions', { datasetId: id, versionIds: versions.map((version) => version.id) }));
  const originals = () => readdirSync(join(folder, 'data/originals')).sort();
  const deduplicated = async (dataset) => {
    await finish(call('duplicates.remove', { datasetId: dataset.id }));
    return detailOf(dataset);
  };

  test('takes its file and its runs of checks, and puts the latest other in use', async () => {
    const first = await load('n\n1\n');
    const before = originals();
    const { version } = await load('n\n2\n', { datasetId: first.id });
    await call('checks.add', { datasetId: first.id, specs: [{ rule: 'notNull', columns: ['n'] }] });
    await finish(call('analyses.run', { datasetId: first.id }));
    await remove(first, version);
    expect([await cellsOf(first), originals()]).toEqual([[['1']], before]);
    expect(await call('analyses.list', { datasetId: first.id })).toEqual([]);
  });

  test('leaves the file that another version reads, and the numbers of the others', async () => {
    const dataset = await load('n\n1\n');
    await finish(call('imports.reread', { datasetId: dataset.id, settings: { headerRows: 0 } }));
    await remove(dataset, dataset.version);
    await finish(call('imports.reread', { datasetId: dataset.id, settings: {} }));
    expect((await detailOf(dataset)).versions.map(({ number, countRows }) => [number, countRows])).toEqual([
      [2, 2],
      [3, 1],
    ]);
  });

  test('is refused if a step made it, or if it would leave none', async () => {
    const first = await load('n\n1\n1\n');
    const { version } = await deduplicated(first);
    await expect(remove(first, version)).rejects.toThrow(/was made by a step/);
    await expect(remove(first, first.version, version)).rejects.toThrow(/Delete the dataset instead/);
  });
});

test('checks that cannot start after a new version are reported, and the version stands', async () => {
  const own = files.path('workspace');
  assay = await assay.close().then(() => openAssay({ folder: own, resources }));
  const { id: datasetId } = await load('n\n1\n');
  await call('checks.add', { datasetId, specs: [{ rule: 'notNull', columns: ['n'] }] });
  await new Promise((resolve) => {
    // Closing as the version is announced keeps any further job from being queued.
    assay.listen(({ type }) => type === 'dataset' && resolve(assay.close()));
    void call('imports.start', { path: write('n\n2\n3\n'), datasetId });
  });
  assay = await openAssay({ folder: own, resources });
  expect((await detailOf({ id: datasetId })).profile.countRows).toBe(2);
  expect(await call('notifications.list')).toContainEqual(
    expect.objectContaining({ datasetId, title: 'table: its checks did not start' }),
  );
});
