import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import initSqlJs from 'sql.js';
import { expect, test } from './app';
import { choose, field, lines, section, submit } from './checking';
import { addDatastore, addFolder, dialog, listed, openDatastore, orders, pick, row, run } from './datastores';
import { ask } from './tour';

test('a folder is profiled despite a broken file, and its runs are filtered, rerun and deleted', async ({ app }) => {
  const files = {
    'orders_1.csv': orders(1, 60),
    'orders_2.csv': orders(61, 40),
    'towns.csv': ['town', 'Oslo', 'Lima'],
    'broken.csv.gz': gzipSync(orders(1, 500).join('\n')).subarray(0, 200),
  };
  await addFolder(app, files, 'orders_*.csv');
  await expect(row(app, 'Datasets', 'orders_')).toContainText('Pattern, 2 files');

  const first = await run(app, 'profile', 1, 'Warning');
  await expect(app.fact(first, 'Datasets done')).toHaveText('2');
  await expect(app.fact(first, 'Rows')).toHaveText('102');
  await expect(row(app, 'Results', 'broken')).toContainText('Failure');
  await expect(listed(app, 'sales')).toHaveText([/^orders.*100$/, 'towns100']);
  await first.getByText('Log', { exact: true }).click();
  await expect(first.getByRole('list', { name: 'Log' })).toContainText('broken.csv.gz');

  await app.button('Rerun').click();
  await expect(lines(app, 'Runs')).toHaveText([/^#2Profile salesWarning/, /^#1/]);
  await app.button(/^Columns of orders/).click();
  await app.page.getByRole('list', { name: 'Columns' }).getByTitle('amount').click();
  await expect(app.column('amount').getByRole('button').first()).toHaveAttribute('aria-expanded', 'true');
  await app.openTab('Checks');
  await expect(lines(app).first()).toContainText('Inferred');

  await app.button(/^Activity/).click();
  await field(app, 'Order').selectOption('Oldest first');
  await expect(lines(app, 'Runs')).toHaveText([/^#1/, /^#2/]);
  await field(app, 'Status').selectOption('Success');
  await expect(lines(app, 'Runs')).toHaveCount(0);
  await app.button('Clear filters').click();
  await app
    .button(/: 0 runs$/)
    .first()
    .click();
  await expect(lines(app, 'Runs')).toHaveCount(0);
  await app.button(/: 2 runs$/).click();
  await lines(app, 'Runs').first().getByRole('button').click();
  await app.button('Delete…').click();
  await submit(app, 'Delete');
  await expect(lines(app, 'Runs')).toHaveText([/^#2/]);
  await app.openTab('Notifications');
  await app.button('Show the run').first().click();
  await expect(row(app, 'Results', 'towns')).toContainText('Unchanged');
});

test('an SQLite table keeps its declared types, and is scanned by tag from a threshold', async ({ app }) => {
  const database = new (await initSqlJs()).Database();
  database.run('CREATE TABLE orders (id INTEGER, batch INTEGER, status VARCHAR(8), amount NUMERIC(10,2))');
  database.run("CREATE TABLE towns (name TEXT); INSERT INTO towns VALUES ('Oslo')");
  for (const line of orders(1, 100).slice(1)) database.run('INSERT INTO orders VALUES (?, ?, ?, ?)', line.split(','));
  writeFileSync(join(app.folder, 'shop.db'), database.export());
  await addDatastore(app, 'SQLite file', join(app.folder, 'shop.db'));
  await run(app, 'profile', 1, 'Success');

  await app.openTab('Datasets');
  await app.button('Edit orders').click();
  await field(app, 'Incremental column').selectOption('batch');
  await dialog(app).getByPlaceholder('Type a tag').fill('daily');
  await app.page.keyboard.press('Enter');
  await submit(app, 'Save');
  await expect(row(app, 'Datasets', 'orders')).toContainText('dailybatch');

  await run(app, 'scan', 2, 'Success', async () => {
    await pick(app, 'Tagged');
    await app.button('Run now').click();
    await dialog(app).getByPlaceholder('Choose tags').fill('dai');
    await app.page.getByRole('option', { name: 'daily' }).click();
    await app.page.keyboard.press('Tab');
    await field(app, 'Record limit').fill('25');
    await field(app, 'After batch').fill('6');
  });
  await expect(row(app, 'Results', 'Success')).toHaveText([/^ordersSuccess2525%4/]);
  await row(app, 'Results', 'orders').getByText('orders').click();
  await expect(app.page.getByRole('group', { name: 'Origin' })).toContainText(
    /dailyPartialCovers 25% of the source’s 100 rows/,
  );
  await app.openTab('Columns');
  await expect(app.column('amount')).toContainText('NUMERIC(10,2)');

  await openDatastore(app, 'shop.db');
  await app.button('Datastore actions').click();
  await choose(app, 'Edit');
  await field(app, 'Name').fill('Shop');
  await field(app, 'Path').fill(join(app.folder, 'absent.db'));
  await app.button('Save').click();
  await expect(dialog(app).getByRole('alert')).toContainText('absent.db');
  await field(app, 'Path').fill(join(app.folder, 'shop.db'));
  await submit(app, 'Save');
  await expect(listed(app, 'Shop')).toHaveCount(2);
  await app.button('Datastore actions').click();
  await choose(app, 'Delete');
  await submit(app, 'Delete');
  await expect(app.datasets()).toHaveCount(2);
});

test('an aborted run resumes, and the sidebar finds one dataset among many', async ({ app }) => {
  await addFolder(
    app,
    Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`part${at}.csv`, orders(at + 1, 20)])),
  );
  await app.button('Run a profile…').click();
  await app.button('Run now').click();
  await app.page
    .getByRole('main')
    .getByRole('button', { name: /^Abort/ })
    .dispatchEvent('click');
  await app.button('Resume').click();
  await expect(lines(app, 'Runs')).toHaveText([/^#1Profile salesSuccess40 of 40800/], { timeout: 40_000 });
  await expect(listed(app, 'sales')).toHaveCount(40);
  await field(app, 'Find a dataset or tag').fill('part39');
  await expect(listed(app, 'sales')).toHaveCount(1);
});

test('a schedule is previewed, survives a restart, and is edited, switched off and deleted', async ({ app }) => {
  await addFolder(app, { 'orders.csv': orders(1, 20) });
  await app.button('Run a scan…').click();
  await pick(app, 'Cron');
  await field(app, 'Cron expression (UTC)').fill('00 00 /1 *');
  await expect(field(app, 'Next runs')).toContainText(/five|5/);
  await pick(app, 'Weekly');
  await pick(app, 'Fri');
  await field(app, 'At (UTC)').fill('12:30');
  await expect(field(app, 'Next runs')).toContainText(/Monday and Friday at 12:30 UTC/);
  await field(app, 'Schedule name').fill('Twice a week');
  await submit(app, 'Schedule');

  await app.restart();
  await app.button('Activity').click();
  await app.openTab('Schedules');
  const schedule = app.region('Twice a week');
  await expect(app.fact(schedule, 'Next runs').locator('p')).toHaveCount(3);
  await app.button('Edit…').click();
  await pick(app, 'Daily');
  await field(app, 'Every (days)').fill('2');
  await submit(app, 'Save');
  await expect(app.fact(schedule, 'When')).toHaveText('Every 2 days at 06:00 UTC');
  await schedule.getByRole('switch').click();
  await expect(app.fact(schedule, 'Next runs')).toHaveText('None until it is enabled');
  await app.button('Delete…').click();
  await submit(app, 'Delete');
  await expect(app.page.getByText('No schedules yet')).toBeVisible();
});

test('inferred checks arrive as suggestions, to dismiss or accept, and Suggest looks deeper', async ({ app }) => {
  const priced = orders(1, 100).map((line, at) => `${line},${at === 0 ? 'gross' : Number(line.split(',')[3]) * 1.25}`);
  await app.import('orders.csv', priced);
  await app.openTab('Checks');
  await section(app, 'Suggested').click();
  const filled = lines(app, 'Suggestions').filter({ hasText: 'status is filled' });
  await expect(filled).toContainText('Level 1100% pass');
  await expect(section(app, 'Drafts')).toHaveText('Drafts 0');
  await filled.getByRole('button', { name: 'Dismiss' }).click();
  await expect(section(app, 'Archived')).toHaveText('Archived 1');

  const left = (await section(app, 'Suggested').innerText()).replace(/\D/g, '');
  await app.button(`Accept all ${left} suggestions`).click();
  await expect(section(app, 'Active')).toHaveText(`Active ${left}`);
  await expect(lines(app).filter({ hasText: 'amount is filled' })).toContainText('Inferred');

  await app.button('Suggest…').click();
  await pick(app, 'Level 5');
  await submit(app, 'Suggest');
  await expect(lines(app, 'Suggestions').first()).toContainText(/Level [345]/);
  await expect(filled).toHaveCount(0);
});

test('a parameter of rows is typed into a table', async ({ app }) => {
  await app.import('towns.csv', ['town', 'Oslo', 'Olso']);
  const [{ id: datasetId }] = await ask(app, 'datasets.list');
  const specs = [{ rule: 'cleanse_cells', columns: ['town'], params: { fixes: [['Bregen', 'Bergen']] } }];
  await ask(app, 'checks.add', { datasetId, specs });
  await app.openTab('Checks');
  await app.button(/^Actions: /).click();
  await choose(app, 'Edit…');
  await field(app, 'town, row 2').fill('Olso');
  await field(app, 'Becomes, row 2').fill('Oslo');
  await submit(app, 'Save');
  await lines(app).getByRole('button').first().click();
  await expect(app.fact(lines(app), 'Fixes')).toHaveText('Bregen → Bergen, Olso → Oslo');
});
