import { expect, test } from './app';
import { atRest } from './tour';
import { orders } from './tables';

test('a dropped file is profiled, its counts open their rows, and it is there after a restart', async ({ app }) => {
  await expect(app.page.getByText('Your data stays on this computer')).toBeVisible();
  await app.import('orders.csv', orders);

  await expect(app.figure('Rows')).toHaveText('20');
  await expect(app.figure('Columns')).toHaveText('3');
  await expect(app.figure('Missing')).toHaveText('3');
  await expect(app.figure('Mismatched')).toHaveText('1');
  await expect(app.figure('Duplicate rows')).toHaveText('1');
  // 56 of the 60 cells are good.
  await expect(app.figure('Score')).toHaveText('93.3');
  await expect(app.region('Worst problems')).toContainText('1 cell in amount is not a whole number: “forty”.');

  await app.figure('Missing').getByRole('button').click();
  await expect(app.rowsShown()).toHaveText('3 of 20 rows');
  await expect(app.rowNumbers()).toHaveText(['2', '7', '9']);
  await app.button('Clear filters').click();
  await expect(app.rowsShown()).toHaveText('20 rows');

  await app.restart();
  await expect(app.datasets()).toHaveText(['orders93.3']);
  await app.figure('Duplicate rows').getByRole('button').click();
  await expect(app.rowNumbers()).toHaveText(['20']);
  await app.button('Activity').click();
  await expect(app.page.getByRole('row', { name: /orders\.csv/ })).toContainText('Done');
});

test('a column opens to its statistics, and each value, pattern and bin leads to the rows it counts', async ({
  app,
}) => {
  await app.import('orders.csv', orders);
  await app.openTab('Columns');
  const amount = app.column('amount');
  await amount.getByRole('button', { name: 'amount' }).click();

  // 10 × (1 + … + 19), less 40, 70 and 90, and with 190 a second time.
  await expect(app.fact(amount, 'Sum')).toHaveText('1890');
  await expect(app.fact(amount, 'Mean')).toHaveText('≈ 111.176');
  await expect(app.fact(amount, 'Median')).toHaveText('120');
  await amount.getByText('Median').hover();
  await expect(app.page.getByRole('tooltip')).toContainText('Half of the values');

  const lastBin = amount.getByRole('toolbar', { name: 'Bins' }).getByRole('button').last();
  const [, binCount] = /: (\d+) rows$/.exec((await lastBin.getAttribute('aria-label')) ?? '') ?? [];
  const links = [
    [app.region('Top values').getByRole('button', { name: /^190/ }), 2, '19'],
    [app.region('Mismatched cells').getByRole('button', { name: /^forty/ }), 1, '4'],
    [app.region('Patterns').getByRole('button', { name: /^99 / }), 6, '1'],
    [app.fact(amount, 'Minimum').getByRole('button'), 1, '1'],
    [lastBin, Number(binCount), String(21 - Number(binCount))],
  ] as const;
  for (const [link, count, firstRow] of links) {
    await link.click();
    await expect(app.rowsShown()).toHaveText(`${count} of 20 rows`);
    await expect(app.rowNumbers().first()).toHaveText(firstRow);
    await app.openTab('Columns');
  }
});

test('column settings change the score, even when made in quick succession', async ({ app }) => {
  await app.import('orders.csv', orders);
  await app.openTab('Columns');
  const amount = app.column('amount');
  await amount.getByRole('button', { name: 'amount' }).click();

  await amount.getByLabel('Allow missing').check();
  await amount.getByLabel('Type').selectOption('Text');
  // Only the missing city is left: 59 of 60.
  await expect(app.datasets()).toHaveText(['orders98.3']);

  await amount.getByLabel('Type').selectOption('Detect');
  await expect(app.datasets()).toHaveText(['orders96.6']);
  await expect(amount.getByLabel('Allow missing')).toBeChecked();

  await amount.getByLabel('Business impact').selectOption('High');
  // (100 × 5 + 95 × 5 + 95 × 10) ÷ 20
  await expect(app.datasets()).toHaveText(['orders96.2']);
});

test('a question about the order of day and month is answered in one click', async ({ app }) => {
  await app.import('visits.csv', ['id,day', '1,01/02/2024', '2,03/04/2024', '3,05/06/2024']);
  const question = app.page.getByRole('group', { name: 'Question about day' });
  await question.getByRole('button', { name: /day first/i }).click();
  await expect(question).toBeHidden();

  await app.openTab('Columns');
  const day = app.column('day');
  await day.getByRole('button', { name: 'day' }).click();
  await expect(app.fact(day, 'Minimum')).toHaveText('2024-02-01');
  await day.getByLabel('Date order').selectOption('Month first');
  await expect(app.fact(day, 'Minimum')).toHaveText('2024-01-02');
});

test('integers past 2^53 keep every digit, and an undefined statistic is a dash', async ({ app }) => {
  await app.import('big.csv', ['name,n', 'a,9007199254740993', 'b,9007199254740995']);
  await app.openTab('Columns');
  const n = app.column('n');
  await n.getByRole('button', { name: /^n$/ }).click();
  await expect(app.fact(n, 'Minimum')).toHaveText('9,007,199,254,740,993');
  await expect(app.fact(n, 'Sum')).toHaveText('18,014,398,509,481,988');
  await expect(app.fact(n, 'Kurtosis')).toHaveText('–');
});

test('markup in a header, a cell or a name stays text on every tab', async ({ app }) => {
  const header = '<b id=made>bold</b>';
  const cell = '<img id=made src=x>';
  await app.import('a&amp;b.csv', [`n,${header}`, `1,${cell}`, `2,${cell}`, '3,']);
  const made = app.page.locator('#made');

  await expect(app.region('Worst problems')).toContainText(header);
  await expect(made).toHaveCount(0);

  await app.openTab('Columns');
  await app.column(header).getByRole('button', { name: header }).click();
  await expect(made).toHaveCount(0);
  await app.region('Top values').getByText(cell).click();

  await expect(app.cells(1)).toHaveText([cell, cell]);
  await expect(app.page.getByRole('group', { name: 'Filters' })).toContainText(`${header} is “${cell}”`);
  await expect(made).toHaveCount(0);
});

test('the rows that count against the score follow a change to the column’s settings', async ({ app }) => {
  await app.import('sizes.csv', ['id,size', ...Array.from({ length: 40 }, (_, row) => `${row},${row || ''}`), '40,7']);
  const showBadRows = async () => {
    await app.openTab('Overview');
    await app.page.getByTitle('Show rows: size counts against the score').click();
  };
  const set = async (label: string, on: boolean) => {
    await app.openTab('Columns');
    await app.page.getByLabel(label).setChecked(on);
    await atRest(app);
  };
  await app.openTab('Columns');
  await app.column('size').getByRole('button').first().click();
  await set('Allow missing', false);
  await set('Should be unique', true);
  await showBadRows();
  await expect(app.rowNumbers()).toHaveText(['1', '8', '41']);

  await set('Allow missing', true);
  await showBadRows();
  await expect(app.rowNumbers()).toHaveText(['8', '41']);
});
