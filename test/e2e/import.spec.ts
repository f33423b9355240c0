import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from './app';
import { counting, orders } from './tables';

test('files come in several to a drop, from File > Open, as the sample and as an argument', async ({ app }) => {
  await app.drop(app.file('first.csv', counting(3)), app.file('second.csv', counting(4)));
  await expect(app.datasets()).toHaveText(['first100', 'second100']);
  await expect(app.figure('Rows')).toHaveText('3');

  await app.answerDialogs(app.file('opened.csv', counting(5)));
  await app.menu('Open');
  await expect(app.figure('Rows')).toHaveText('5');

  await app.button('Import').click();
  await app.page.getByRole('menuitem', { name: 'Try a sample' }).click();
  await expect(app.region('Worst problems').getByRole('listitem').first()).toBeVisible();

  await app.restart(app.file('named.csv', counting(6)));
  await expect(app.figure('Rows')).toHaveText('6');
  await expect(app.datasets()).toHaveCount(5);
});

test('settings are previewed as they change, and reading again makes a version', async ({ app }) => {
  await app.answerDialogs(app.file('parts.csv', ['part;size|mm', 'bolt;4|5', 'nut;6|7', 'pin;8']));
  await app.button('Open with settings…').click();
  const dialog = app.page.getByRole('dialog');
  const headings = dialog.getByRole('columnheader');
  await expect(headings).toHaveText(['part', 'size|mm']);
  await expect(dialog.getByLabel('Delimiter').locator(':checked')).toHaveText('Semicolon (detected)');

  await dialog.getByLabel('Header rows').selectOption({ label: 'None' });
  await expect(headings).toHaveText(['column_1', 'column_2']);
  await dialog.getByRole('tab', { name: 'Source details' }).click();
  await dialog.getByLabel('Source name').fill('Stores');
  await dialog.getByLabel('Industry').selectOption('Manufacturing');
  await dialog.getByRole('button', { name: 'Import' }).click();

  const reading = app.region('How the file was read');
  await expect(app.figure('Rows')).toHaveText('4');
  await expect(app.fact(reading, 'Header rows')).toHaveText('None (your choice)');
  await expect(app.fact(reading, 'Delimiter')).toHaveText('Semicolon');
  await expect(app.fact(app.region('Source'), 'Source name')).toHaveText('Stores');

  await app.button('Change…').click();
  await dialog.getByLabel('Header rows').selectOption({ label: '1' });
  await dialog.getByLabel('Delimiter').selectOption({ label: 'Pipe' });
  await expect(headings).toHaveText(['part;size', 'mm']);
  await app.button('Read again').click();
  await expect(app.figure('Rows')).toHaveText('3');
  await expect(app.region('Score and volume by delivery').locator('svg')).toContainText('Delivery 2');

  await app.button('Delivery 2 of 2').click();
  await app.page.getByRole('menuitem', { name: /^Delivery 1/ }).click();
  await expect(app.figure('Rows')).toHaveText('4');
});

test('the import report accounts for every line, and can be saved', async ({ app }) => {
  await app.import('titled.csv', ['Orders for March', '', ...orders]);
  const report = app.region('Import report');
  await expect(report).toContainText('20 rows read from 23 lines: 1 header, 20 data and 2 skipped.');
  await report.getByRole('button', { expanded: false }).first().click();
  await expect(report.getByRole('row').first()).toHaveText('1Orders for March');

  const saved = join(app.folder, 'report.csv');
  await app.answerDialogs(saved);
  await report.getByRole('button', { name: /^Save/ }).click();
  await expect(app.page.getByText('Saved the report')).toBeVisible();
  expect(readFileSync(saved, 'utf8')).toContain('Orders for March');
});

test('an empty file and a binary file each get a clear message and leave no dataset', async ({ app }) => {
  const binary = Uint8Array.from({ length: 4096 }, (_, i) => (i * i * 31 + (i >> 3)) % 256);
  for (const [name, content, message] of [
    ['nothing.csv', new Uint8Array(), /is empty/],
    ['noise.csv', binary, /binary|not a text/],
  ] as const) {
    await app.drop(app.file(name, content));
    const alert = app.page.getByRole('main').getByRole('alert');
    await expect(alert).toContainText(`${name} was not imported`);
    await expect(alert).toContainText(message);

    await app.button('Try other settings').click();
    await expect(app.page.getByRole('dialog')).toContainText(message);
    await app.button('Cancel').click();
    await app.button('Dismiss').click();
    await expect(app.button('Choose files')).toBeVisible();
    await expect(app.datasets()).toHaveCount(0);
  }
});

test('Parquet, JSON and gzip files open, and settings are offered only where they could help', async ({ app }) => {
  const parquet = join(app.folder, 'numbers.parquet');
  const duckdb = await DuckDBInstance.create();
  await (await duckdb.connect()).run(`COPY (FROM range(7)) TO '${parquet.replaceAll("'", "''")}'`);
  duckdb.closeSync();
  // The window's zlib is older than the command line's, and by itself stops after one frame or at a cut.
  const frames = Buffer.concat(orders.map((line) => zstdCompressSync(`${line}\n`)));
  for (const [file, format, rows, changeLinks] of [
    [parquet, 'Parquet', '7', 0],
    [app.file('people.json', ['[{"age": 30}, {"age": 41}]']), 'JSON', '2', 1],
    [app.file('orders.csv.gz', gzipSync(orders.join('\n'))), 'Delimited text, gzip', '20', 1],
    [app.file('orders.csv.zst', frames), 'Delimited text, zstd', '20', 1],
  ] as const) {
    await app.drop(file);
    await expect(app.fact(app.region('How the file was read'), 'Format')).toHaveText(format);
    await expect(app.figure('Rows')).toHaveText(rows);
    await expect(app.button('Change…')).toHaveCount(changeLinks);
  }

  await app.drop(app.file('cut.csv.zst', frames.subarray(0, -3)));
  await expect(app.page.getByRole('main').getByRole('alert')).toContainText('incomplete zstd file');

  await app.answerDialogs(join(app.folder, 'absent.csv'));
  await app.menu('Open');
  await expect(app.page.getByRole('main').getByRole('alert')).toContainText('There is no file at');
  await expect(app.button('Try again')).toBeVisible();
  await expect(app.button('Try other settings')).toHaveCount(0);
});

test('a long import shows its first rows, and Cancel leaves nothing behind', async ({ app }) => {
  const lines = Buffer.from(Array.from({ length: 1000 }, (_, i) => `${i},${i * 7},x${i}\n`).join(''));
  await app.drop(app.file('long.csv', Buffer.concat([Buffer.from('a,b,c\n'), ...Array<Buffer>(12_000).fill(lines)])));
  const main = app.page.getByRole('main');
  await expect(main.getByRole('columnheader')).toHaveText(['a', 'b', 'c']);
  await main.getByRole('button', { name: /^Cancel/ }).click();

  await expect(app.button('Choose files')).toBeVisible();
  await expect(app.datasets()).toHaveCount(0);
  await app.button('Activity').click();
  await expect(app.page.getByRole('row', { name: /long\.csv/ })).toContainText('Cancelled');
});
