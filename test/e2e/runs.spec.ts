import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app';
import { field, lines, section, submit } from './checking';
import { addFolder, listed, orders, pick, row, run } from './datastores';

const inCents = (table) => table.map((line, at) => (at === 0 ? line : `${line}00`));

test('runs that checked nothing, found failures or lost a table stand out, and are rerun once', async ({ app }) => {
  await addFolder(app, { 'orders.csv': orders(1, 100), 'returns.csv': orders(1, 30) });
  await run(app, 'scan', 1, 'Not checked');
  await run(app, 'profile', 2, 'Success');
  await run(app, 'scan', 3, 'Success');
  app.file('sales/orders.csv', inCents(orders(1, 100)));
  const failed = await run(app, 'scan', 4, 'Checks failed', () => field(app, 'After batch').fill('9007199254740993'));
  await expect(app.fact(failed, 'Reads')).toContainText('9007199254740993');
  rmSync(join(app.folder, 'sales', 'returns.csv'));
  await app.button('Rerun').dblclick();
  await expect(row(app, 'Results', 'returns')).toContainText('It is no longer in sales');
  await expect(lines(app, 'Runs')).toHaveText([/^#5Scan salesFailure/, /^#4/, /^#3/, /^#2/, /^#1/]);

  await field(app, 'Status').selectOption('Success');
  await expect(lines(app, 'Runs')).toHaveText([/^#3/, /^#2/]);
  await field(app, 'Status').selectOption('Checks failed');
  await expect(lines(app, 'Runs')).toHaveText([/^#5/, /^#4/]);

  await app.openTab('Datasets');
  await expect(row(app, 'Datasets', 'orders')).toContainText('Failed');
  await expect(row(app, 'Datasets', 'returns')).toContainText('Not checked');
  await row(app, 'Datasets', 'returns').getByRole('button').first().click();
  await expect(app.region('Verdict')).toContainText('The table was gone');
  await app.button('Open the datastore').click();

  await app.openTab('Runs');
  await lines(app, 'Runs').first().getByRole('button').first().click();
  await app.button('Delete…').click();
  await submit(app, 'Delete');
  await app.button(/^Activity/).click();
  await app.openTab('Notifications');
  await expect(app.button('Show the run')).toHaveCount(4);
});

test('a change to a failing check shows the old and the new, and is accepted only by itself', async ({ app }) => {
  await addFolder(app, { 'orders.csv': orders(1, 100) });
  await run(app, 'profile', 1, 'Success', () => pick(app, 'Level 2'));
  const noted = inCents(orders(1, 100)).map((line, at) => `${line},${at === 0 ? 'shelf' : 'AB'[at % 2]}`);
  app.file('sales/orders.csv', noted);
  const profile = await run(app, 'profile', 2, 'Checks failed', () =>
    app.page.getByLabel(/^Infer as suggestions/).check(),
  );
  await profile.getByText('Check changes', { exact: true }).click();
  await expect(row(app, 'Check changes', 'amount is')).toContainText(
    /Change suggested.*max from \d+ to \d+\. It fails/,
  );

  await listed(app, 'sales').click();
  await app.openTab('Checks');
  await section(app, 'Suggested').click();
  const suggestions = lines(app, 'Suggestions');
  await expect(suggestions).toHaveCount(4);
  await expect(suggestions.filter({ hasText: 'Loosens' })).toContainText(/Replaces “amount .*max from \d+ to \d+/);
  await suggestions.filter({ hasText: 'shelf is filled' }).getByRole('button', { name: 'Dismiss' }).dblclick();
  await expect(section(app, 'Archived')).toHaveText('Archived 1');
  const active = Number((await section(app, 'Active').innerText()).replace(/\D/g, ''));
  await app.button('Accept 2 suggestions').click();
  await expect(section(app, 'Active')).toHaveText(`Active ${active + 1}`);
  await section(app, 'Suggested').click();
  await suggestions.getByRole('button', { name: 'Accept' }).click();
  await expect(section(app, 'Suggested')).toHaveText('Suggested 0');
  await expect(section(app, 'Active')).toHaveText(`Active ${active + 1}`);
});
