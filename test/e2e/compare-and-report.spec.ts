import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app';

const people = (count, paid) => [
  'id,email,paid',
  ...Array.from({ length: count }, (_, n) => `${n + 1},zq${n % 20}@example.com,${paid(n)}`),
];

test('a new version leads with what changed, and its rows can be paged and matched anew', async ({ app }) => {
  await app.import(
    'bills.csv',
    people(60, (n) => n),
  );
  await app.openTab('Compare');
  await expect(app.page.getByText('There is nothing to compare with yet')).toBeVisible();
  await app.openTab('Overview');
  await app.answerDialogs(
    app.file(
      'next.csv',
      people(62, (n) => (n < 30 ? n + 0.5 : `${n}.0`)),
    ),
  );
  await app.button(/new delivery/i).click();

  const lead = app.region('What changed since delivery 1');
  await expect(lead).toContainText('2 rows added, 0 removed, 30 changed and 30 unchanged.');
  await expect(lead).toContainText('paid held whole numbers, and now holds numbers.');
  await app.button('See the whole comparison').click();
  const rows = app.page.getByRole('table', { name: 'Rows that differ' }).getByRole('row');
  await expect(rows.nth(1)).toContainText('0 → 0.5');
  await app.button('Next').click();
  await expect(app.page.getByRole('status', { name: 'Page' })).toHaveText('26 to 30 of 30');
  await app.page.getByText('Added 2').click();
  await expect(rows.getByRole('rowheader')).toHaveText(['61', '62']);

  await app.page.getByRole('combobox', { name: 'Key' }).press('Backspace');
  await app.page.keyboard.press('Escape');
  await app.button('Compare whole rows').click();
  await expect(app.region('Row by row')).toContainText('32 rows added, 30 removed and 30 unchanged.');
  await app.button('Let Assay choose').click();
  await expect(app.region('Row by row')).toContainText('Rows are matched by id.');
});

test('a table with no personal column can still be reported on unmasked', async ({ app }) => {
  await app.import('stock.csv', 'item,qty\nbolt,1\nnut,2\n');
  await app.openTab('Export');
  await app.button('Make a report…').click();
  await expect(app.page.getByRole('checkbox', { name: 'Show personal data' })).not.toBeChecked();
  await expect(app.page.getByText('Otherwise emails, phone numbers, names and the like are masked')).toBeVisible();
});

test('a report is saved as a PDF or a page, with personal data only when asked for', async ({ app }) => {
  await app.import(
    'bills.csv',
    people(60, (n) => n),
  );
  await app.openTab('Export');
  async function save(name, ...choices) {
    const path = join(app.folder, name);
    await app.answerDialogs(path);
    await app.button('Make a report…').click();
    for (const choice of choices) await app.page.getByText(choice, { exact: true }).click();
    await app.button('Save the report…').click();
    await expect(app.page.getByText(`as ${path}.`)).toBeVisible();
    await app.button('Dismiss').last().click();
    return readFileSync(path, 'latin1');
  }
  expect(await save('report.pdf')).toMatch(/^%PDF-[^]*Data quality report: bills/);
  expect(await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
  expect(await save('masked.html', 'Web page (HTML)')).not.toContain('zq');
  expect(await save('open.html', 'Web page (HTML)', 'Show personal data')).toContain('zq0@example.com');
});
