import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app';

/**
 * Sixty rows in clumps of 30, 20 and 10. `y` is the square of `x`, and is missing in row 1. `shift` is `day` in the
 * first clump alone. `unit` never varies, and `z` is a little noise on the clump.
 */
const readings = [
  'x,y,z,site,shift,unit',
  ...Array.from({ length: 60 }, (_, index) => {
    const clump = index < 30 ? 0 : index < 50 ? 1 : 2;
    const x = 100.5 + clump * 100 + (index % 5);
    const site = ['<b>North</b>', '{a|South}', 'West & co'][clump];
    return [x, index === 0 ? '' : x * x, [0, 50, 20][clump] + (index % 3), site, clump ? 'night' : 'day', 1].join();
  }),
];

const pair = (app, name) => app.page.getByRole('listitem', { name, exact: true }).getByRole('button');
const dialog = (app) => app.page.getByRole('dialog');
const sizes = (app) => app.page.getByRole('table', { name: 'Clusters' }).locator('tbody td:nth-child(2)');

async function open(app, lines = readings) {
  await app.import('readings.csv', lines);
  await app.openTab('Relations');
}

async function save(app, chart, format) {
  const path = join(app.folder, `${chart}.${format}`);
  await app.answerDialogs(path);
  await app.button(`Save: ${chart}`).click();
  await app.page.getByRole('menuitem', { name: `As ${format}…` }).click();
  await expect(app.page.getByText(`as ${path}.`)).toBeVisible();
  await app.button('Dismiss').last().click();
  return readFileSync(path);
}

/** The texts of a chart's SVG, which has to be well formed. */
async function textsOf(app, chart) {
  return app.page.evaluate(
    (svg) => {
      const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml');
      return [...parsed.querySelectorAll('text')].map((text) => text.textContent.replaceAll('\u2060', ''));
    },
    String(await save(app, chart, 'svg')),
  );
}

async function chooseRows(app, part, count) {
  await app.button(/^Rows: /).click();
  await dialog(app).getByText(part, { exact: true }).click();
  await app.page.getByLabel('Number of rows').fill(String(count));
  await app.button('Apply').click();
}

test('correlation starts by itself, names each measure, follows the choices, and reopens as it was', async ({
  app,
}) => {
  await open(app);
  await expect(pair(app, 'x and y')).toContainText(/0\.9\d\d Pearson · 59 rows/);
  await expect(pair(app, 'site and shift')).toContainText("1.000 Cramér's V · 60 rows");
  await expect(pair(app, 'x and site')).toContainText('Correlation ratio');
  const texts = await textsOf(app, 'Pearson heat map');
  expect(texts).toEqual(
    expect.arrayContaining(['V 1.00', 'n/a', 'Column', expect.stringMatching(/^Undefined .*unit/)]),
  );
  expect(texts).toContainEqual(expect.stringMatching(/^η 0\.\d\d$/));
  expect(String((await save(app, 'Pearson heat map', 'png')).subarray(1, 4))).toBe('PNG');

  await app.page.getByLabel('Find a pair').fill('x unit');
  await pair(app, 'x and unit').press('Enter');
  await expect(dialog(app)).toContainText(/Undefined\. .*unit/);
  await app.page.keyboard.press('Escape');

  await app.page.getByText('Spearman', { exact: true }).click();
  await expect(pair(app, 'x and y')).toContainText('1.000 Spearman · 59 rows');
  await chooseRows(app, 'Last', 25);
  await expect(pair(app, 'x and y')).toContainText('1.000 Spearman · 25 rows');
  await app.button(/^Columns: /).click();
  await app.button('None').click();
  await expect(app.button('Apply')).toBeDisabled();
  for (const name of ['x', 'y']) await app.page.getByRole('checkbox', { name, exact: true }).check();
  await app.button('Apply').click();
  await expect(app.page.getByRole('list', { name: 'Pairs' }).getByRole('button')).toHaveCount(1);

  const jobs = () => app.page.evaluate(() => window.assay.call('jobs.list', {}).then(({ value }) => value.length));
  const before = await jobs();
  await app.restart();
  await app.openTab('Relations');
  await expect(pair(app, 'x and y')).toContainText('1.000 Spearman · 25 rows');
  await expect(app.button('Rows: Last 25 rows')).toBeVisible();
  expect(await jobs()).toBe(before);

  const map = app.page.getByRole('img', { name: 'Spearman heat map' });
  await map.locator('canvas').first().waitFor();
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: width * 0.75, y: height * 0.3 } });
  await expect(dialog(app)).toContainText('25 rows with a value in both columns');
});

test('a pair opens its scatter, counts or boxes, whose counts open their rows and whose labels stay text', async ({
  app,
}) => {
  await open(app);
  await pair(app, 'x and y').click();
  expect(await textsOf(app, 'Scatter plot')).toEqual(expect.arrayContaining(['y against x', 'x', 'y', '59 rows']));
  await app.button('59 rows').click();
  await expect(app.rowsShown()).toContainText('59 of 60');

  await app.openTab('Relations');
  await app.button('Close').click();
  await pair(app, 'x and site').click();
  expect(await textsOf(app, 'Box plot')).toEqual(expect.arrayContaining(['<b>North</b>', '{a|South}', 'West & co']));
  await app.button('Close').click();

  await pair(app, 'site and shift').click();
  await app.page.getByRole('row', { name: /South/ }).getByRole('button', { name: '20' }).first().click();
  await expect(app.rowsShown()).toContainText('20 of 60');
  await expect(app.rowNumbers().first()).toHaveText('31');
});

test('k-means finds the clumps and suggests their number, and a cluster opens its rows and is exported', async ({
  app,
}) => {
  await open(app);
  await app.page.getByText('Clusters', { exact: true }).click();
  await app.button(/^Columns: /).click();
  await app.page.getByRole('checkbox', { name: 'z', exact: true }).check();
  await app.button('Apply').click();
  await app.page.getByLabel('Number of clusters').fill('26');
  await expect(app.button('Find clusters')).toBeDisabled();
  await app.button('Suggest K').click();
  await app.button('Use 3').click();
  await expect(sizes(app)).toHaveText(['29', '20', '10']);
  await expect(app.region('Clusters')).toContainText('59 rows clustered · 1 left out');

  await app.page.getByLabel('Y axis').selectOption({ label: 'z' });
  await expect(app.page.locator('[aria-busy=true]')).toHaveCount(0);
  const texts = await textsOf(app, 'Clusters and their centroids');
  expect(texts).toEqual(expect.arrayContaining(['x', 'z', 'Cluster 3', 'Centroid']));
  expect(texts).not.toContain('y');

  await app.button('1').click();
  await expect(app.rowNumbers()).toHaveText(['1']);
  await app.openTab('Relations');
  await app.button('Cluster 3').click();
  await expect(app.rowsShown()).toContainText('10 of 60');
  await expect(app.rowNumbers().first()).toHaveText('51');

  await app.openTab('Relations');
  await app.button('Export with a cluster column').click();
  const path = join(app.folder, 'labelled.csv');
  await app.answerDialogs(path);
  await app.button('Export all 60 rows as CSV…').click();
  await expect(app.page.getByText(`as ${path}.`)).toBeVisible();
  const labels = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(',').at(-1));
  expect(labels).toEqual(['cluster', '', ...'1'.repeat(29), ...'2'.repeat(20), ...'3'.repeat(10)]);

  await app.openTab('Relations');
  await chooseRows(app, 'First', 3);
  await app.button('Find clusters').click();
  await expect(app.page.getByRole('alert')).toContainText('only 2 distinct points');
});

test('a table with one column says why it has no relations', async ({ app }) => {
  await open(app, ['n', '1', '2']);
  await expect(app.page.getByRole('heading', { name: 'Nothing to correlate' })).toBeVisible();
  await app.page.getByText('Clusters', { exact: true }).click();
  await expect(app.page.getByRole('heading', { name: 'Nothing to cluster' })).toBeVisible();
});

test('a correlation can be cancelled, which brings back the last result', async ({ app }) => {
  const line = (cell) => Array.from({ length: 30 }, (_, column) => cell(column)).join();
  const rows = Array.from({ length: 30_000 }, (_, row) => line((column) => (row * (column * 2 + 3) ** 3) % 10_007));
  await open(app, [line((column) => `c${column}`), ...rows]);
  await expect(app.region('Strongest pairs')).toBeVisible({ timeout: 30_000 });
  await app.page.getByText('Kendall', { exact: true }).click();
  await app.page
    .getByRole('status', { name: 'Correlating the columns' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await expect(app.page.getByRole('img', { name: 'Pearson heat map' })).toBeVisible();
  await expect(app.page.getByRole('radio', { name: 'Pearson' })).toBeChecked();
});

test('a mark in a crowded scatter opens the rows that it stands for, and crowded clusters are drawn', async ({
  app,
}) => {
  // Each point of a 100 by 100 lattice is there three times.
  await open(app, ['a,b', ...Array.from({ length: 30_000 }, (_, row) => `${row % 100},${Math.floor(row / 300)}`)]);
  await pair(app, 'a and b').click();
  const scatter = app.page.getByRole('img', { name: 'Scatter plot' });
  // A click misses until the marks are drawn. One that hits closes the plot.
  await expect(async () => {
    if (await scatter.isVisible()) await scatter.click({ timeout: 1000 });
    await expect(app.rowsShown()).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(app.rowsShown()).toContainText(/^3 of 30,000/);

  await app.openTab('Relations');
  await app.button('Close').click();
  await app.page.getByText('Clusters', { exact: true }).click();
  await app.button('Find clusters').click();
  expect(await textsOf(app, 'Clusters and their centroids')).toContain('Cluster 3');
});
