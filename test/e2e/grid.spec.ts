import { expect, test } from './app';
import { counting, orders } from './tables';

test('the grid sorts, filters and searches, and says why a cell is marked', async ({ app }) => {
  const { page } = app;
  await app.import('orders.csv', orders);
  await app.openTab('Rows');

  await app.cells(2).nth(3).click();
  await expect(page.getByRole('group', { name: 'Selection' })).toContainText('this is not a whole number');
  await expect(app.cells(2).nth(6)).toHaveText('missing');

  await app.button('Filter amount').click();
  await page.getByLabel('From').fill('eighty');
  await app.button('Apply').click();
  await expect(page.getByRole('alert')).toContainText('"eighty" is not a number');
  await page.getByLabel('From').fill('80');
  await page.getByLabel('To', { exact: true }).fill('120');
  await app.button('Apply').click();
  await expect(page.getByRole('group', { name: 'Filters' })).toContainText('amount is from 80 to 120');
  await expect(app.rowsShown()).toHaveText('4 of 20 rows');

  await app.button('Sort by amount').click();
  await app.button('Sort by amount').click();
  await expect(app.cells(2)).toHaveText(['120', '110', '100', '80']);
  await expect(app.rowNumbers()).toHaveText(['12', '11', '10', '8']);

  await app.menu('Find in Rows');
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('osl');
  await expect(app.rowNumbers()).toHaveText(['12']);
  await page.keyboard.type('x');
  await expect(page.getByText('No rows match')).toBeVisible();

  await app.button('Clear filters').click();
  await expect(app.rowsShown()).toHaveText('20 rows');
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('a range copies as a spreadsheet would, a long cell opens whole, and a column resizes', async ({ app }) => {
  const { page } = app;
  const long = `${'word '.repeat(300)}end`;
  await app.import('notes.csv', ['id,note', '1,plain', '2,"two', 'lines with ""quotes"""', `3,${long}`]);
  await app.openTab('Rows');

  await app.cells(0).getByText('1').click();
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('Shift+ArrowDown');
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(app.clipboard).toBe('1\tplain\n2\t"two\nlines with ""quotes"""');

  await app.cells(1).last().dblclick();
  await expect(page.getByRole('dialog').locator('pre')).toHaveText(long);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('grid')).toBeFocused();

  const before = (await app.cells(0).first().boundingBox())!.width;
  const handle = (await page.getByRole('separator', { name: 'Width of id' }).boundingBox())!;
  await page.mouse.move(handle.x + 2, handle.y + 20);
  await page.mouse.down();
  await page.mouse.move(handle.x + 62, handle.y + 20);
  await page.mouse.up();
  await expect(app.cells(0).first()).toHaveCSS('width', `${before + 60}px`);
});

test('every row of a table taller than a browser can draw is within reach', async ({ app }) => {
  const { page } = app;
  // At 26 pixels each, these would need 39 million, and Chromium stops at 33.5 million.
  await app.import('tall.csv', counting(1_500_000));
  await app.openTab('Rows');
  const grid = page.getByRole('grid');
  const cursor = grid.getByRole('gridcell', { selected: true });
  await expect(app.cells(0).first()).toHaveText('1');

  await grid.hover();
  await page.mouse.wheel(0, 3 * 26);
  await expect(app.cells(0).first()).toHaveText('4');

  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(app.cells(0).last()).toHaveText('1500000');
  await expect(app.cells(0).last()).toBeInViewport({ ratio: 0.9 });

  await page.getByLabel('Go to row').fill('765432');
  await page.keyboard.press('Enter');
  await expect(cursor).toHaveText('765432');
  await page.keyboard.press('ArrowDown');
  await expect(cursor).toHaveText('765433');

  await page.getByLabel('Go to row').fill('1488001');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ControlOrMeta+Shift+ArrowDown');
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText('Copied 12,000 cells.')).toBeVisible();
  expect(await app.clipboard()).toBe(Array.from({ length: 12_000 }, (_, i) => 1_488_001 + i).join('\n'));
});

test('a wide table draws only the columns in view, and reaches its last', async ({ app }) => {
  const line = (cell: (column: number) => string | number) => Array.from({ length: 130 }, (_, i) => cell(i)).join(',');
  await app.import('wide.csv', [line((i) => `c${i}`), line((i) => i), line((i) => (i === 128 ? '' : i + 1000))]);

  await app.openTab('Columns');
  await expect(app.column('c0')).toBeVisible();
  await expect(app.column('c128')).toHaveCount(0);
  await app.page.getByRole('searchbox').fill('c128');
  await app.column('c128').getByTitle('Show rows: c128 is missing').click();

  await expect(app.cells(128)).toHaveText(['missing']);
  await expect(app.cells(128)).toBeInViewport();
  await expect(app.cells(0)).toHaveCount(0);
  await app.cells(128).click();
  await app.page.keyboard.press('End');
  await expect(app.page.getByRole('gridcell', { selected: true })).toHaveText('1129');
});
