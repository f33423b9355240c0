import { expect, test } from './app';
import { bills, choose, field, importWithChecks, lines, pickRule, run, section, submit } from './checking';

const rowsLink = (within, filter) => within.getByTitle(new RegExp(`^Show rows: ${filter}`));

test('a check is made in the form, run, traced to its rows, edited, and found again in the history', async ({
  app,
}) => {
  await app.import('bills.csv', bills);
  await app.openTab('Checks');
  await pickRule(app, 'lessThanField');
  await field(app, 'Column').selectOption('paid');
  await app.page.getByRole('dialog').locator('select').nth(1).selectOption('billed');
  await app.page.getByRole('dialog').getByRole('checkbox').first().check();
  await field(app, 'Name').fill('Not overpaid');
  await field(app, 'Only rows where').fill('biled > 0');
  await expect(app.page.getByRole('dialog').getByRole('alert')).toContainText('biled');
  await field(app, 'Only rows where').fill('billed > 0');
  await submit(app);
  await expect(lines(app)).toContainText(['Not run']);

  await run(app);
  await expect(lines(app)).toHaveText([/^Not overpaidFailed75%41/]);
  await expect(app.figure('Score')).toHaveText('75');
  await expect(app.figure('Quality score')).toHaveText('0');
  await expect(app.datasets()).toHaveText(['bills75']);

  await rowsLink(lines(app), 'Fails').click();
  await expect(app.rowNumbers()).toHaveText(['2']);
  await app.page.getByRole('columnheader', { name: 'name' }).getByRole('button').first().click();
  await expect(app.page.getByRole('group', { name: 'Filters' })).toContainText('Fails: Not overpaid');
  await expect(app.cells(3)).toHaveAttribute('title', /^Fails “Not overpaid”/);
  await expect(app.cells(0)).not.toHaveAttribute('data-fault');
  await expect(app.rowNumbers()).toHaveAttribute('title', /^Fails “Not overpaid”/);

  await app.openTab('Checks');
  await app.button('Actions: Not overpaid').click();
  await choose(app, 'Edit');
  await field(app, 'Only rows where').fill('');
  await field(app, 'Rows that must pass').fill('60');
  await submit(app, 'Save');
  await expect(lines(app)).toContainText(['Edited since the run']);
  await run(app);
  await expect(lines(app)).toHaveText([/^Not overpaidPassed60%52/]);

  await section(app, 'History').click();
  await lines(app, 'Runs').last().getByRole('button').first().click();
  await expect(app.figure('Score')).toHaveText('75');
  await rowsLink(lines(app), 'Fails').click();
  await expect(app.rowNumbers()).toHaveText(['2']);
  await expect(app.page.getByText('From the earlier run')).toBeVisible();

  await app.openTab('Checks');
  await app.button('Back to all runs').click();
  await app.button('Delete this run').last().click();
  await submit(app, 'Delete');
  await expect(lines(app, 'Runs')).toHaveCount(1);
  await app.openTab('Rows');
  await expect(app.rowNumbers()).toHaveCount(5);
});

test('a suggested cleanser shows its values, becomes a step, and is undone', async ({ app }) => {
  const emails = Array.from({ length: 30 }, (_, row) => `user${row}@example.com`);
  await app.import('people.csv', ['email', ' BO@Example.com ', ...emails]);
  await app.openTab('Checks');
  await section(app, 'Suggested').click();
  await lines(app, 'Suggestions')
    .filter({ hasText: /cleans/i })
    .first()
    .getByRole('button', { name: 'Accept' })
    .click();
  await expect(section(app, 'Active')).toHaveText('Active 1');
  await run(app);

  await rowsLink(lines(app), '').last().click();
  await expect(app.rowNumbers()).toHaveText(['1']);
  await app.cells(0).click();
  await expect(app.page.getByRole('group', { name: 'Selection' })).toContainText(/Cleansedbo@example\.com/i);

  await app.openTab('Checks');
  await app.button('Apply cleansed values…').click();
  await expect(app.page.getByRole('dialog')).toContainText(/email.*1 row/);
  await submit(app, 'Add 1 step');
  await expect(app.page.getByText('1 cell changed.')).toBeVisible();
  await app.openTab('Rows');
  await expect.poll(() => app.cells(0).first().textContent()).toMatch(/^(bo|BO)@example\.com$/);
  await app.button('Undo').click();
  await expect.poll(() => app.cells(0).first().textContent()).toBe(' BO@Example.com ');
});

test('a check that cannot be computed is told apart from bad data, and stops no other', async ({ app }) => {
  await importWithChecks(app, ['{ rule: notNull, columns: [email] }', '{ rule: notNegative, columns: [paid] }']);
  await app.answerDialogs(app.file('april.csv', ['name,email', 'Ada,', 'Bo,bo@example.com']));
  await app.button('Import a new delivery').click();
  await expect(app.region('Worst problems')).toContainText('1 row fails the check');
  await expect(app.region('Worst problems')).toContainText('has no verdict');
  await app.openTab('Checks');
  await expect(lines(app)).toContainText(['Failed', 'Not computed']);
  await app.figure('Not computed').getByRole('button').click();
  await lines(app).getByRole('button').first().click();
  await expect(lines(app)).toHaveText([/not a verdict on the data.*paid/]);
});

test('a rule for every import raises a notification, which is native while the window is unfocused', async ({
  app,
}) => {
  await app.import('bills.csv', bills);
  await app.openTab('Checks');
  await pickRule(app, 'required_column', 'A rule for every import');
  await app.page.getByRole('combobox', { name: 'Column' }).fill('EMAIL');
  await submit(app);
  await app.electron.evaluate(({ BrowserWindow, Notification }) => {
    BrowserWindow.getAllWindows()[0].isFocused = () => false;
    Notification.prototype.show = function () {
      globalThis.shown = `${this.title} ${this.body}`;
    };
  });

  await app.import('other.csv', ['name', 'Ada']);
  await expect.poll(() => app.electron.evaluate(() => globalThis.shown)).toContain('EMAIL');
  await expect(app.button('Show')).toBeVisible();
  await app.button(/^Activity ?1 new$/).click();
  await expect(app.region('Notifications')).toContainText('EMAIL');
  await app.button('Mark all as read').click();
  await expect(app.button('Activity')).toBeVisible();
  await app.button('Show the checks').click();
  await expect(lines(app)).toHaveText([/Every importFailed/]);
});

test('duplicates are counted in all columns or chosen ones, removed, and brought back', async ({ app }) => {
  await app.import('pairs.csv', ['a,b', 'x,1', 'y,2', 'x,1', 'x,3', 'y,4', 'z,5']);
  const panel = app.page.getByRole('tabpanel');
  await app.button('Review duplicates').click();
  await expect(panel.locator('dd')).toHaveText(['1', '2', '1']);
  await panel.getByPlaceholder('All columns').click();
  await app.page.getByRole('option', { name: 'a', exact: true }).click();
  await app.page.keyboard.press('Tab');
  await expect(panel.locator('dd')).toHaveText(['2', '5', '3']);
  await app.fact(panel, 'Surplus rows').getByRole('button').click();
  await expect(app.rowNumbers()).toHaveText(['3', '4', '5']);

  const reopen = async () => {
    await app.button('Filter').click();
    await choose(app, 'Find and remove duplicates');
  };
  await reopen();
  await app.button('2 rows').click();
  await expect(app.rowNumbers()).toHaveText(['2', '5']);
  await reopen();
  await app.button('Remove 3 surplus rows').click();
  await expect(panel).toContainText('No duplicates');
  await app.openTab('Rows');
  await expect(app.cells(1)).toHaveText(['1', '2', '5']);
  await app.button('Undo').click();
  await expect(app.rowsShown()).toHaveText('6 rows');
});

test('a list, pairs and the join of a cross-table rule are filled in, and a draft does not run', async ({ app }) => {
  await app.import('limits.csv', ['who,most', 'Ada,5', 'Bo,100']);
  const recipe = app.file('rules.yaml', [
    'rules:',
    '  - name: within_limit',
    '    kind: CROSS_TABLE',
    '    inputs: [{ name: billed, dataType: DECIMAL }]',
    '    joinedInputs: [{ name: most, dataType: DECIMAL }]',
    '    conditions: [{ name: over, when: billed > most, result: INVALID }]',
    'checks: [{ rule: notNull, columns: [name] }]',
  ]);
  await app.drop(app.file('bills.csv', bills), recipe);
  const dialog = app.page.getByRole('dialog');

  await pickRule(app, 'within_limit');
  await field(app, 'Other dataset').selectOption('limits');
  await field(app, 'Key in this dataset').selectOption('name');
  await field(app, 'Key in the other dataset').selectOption('who');
  await field(app, 'most (decimal)').selectOption('most');
  await submit(app);

  await pickRule(app, 'expectedValues');
  await field(app, 'Column').selectOption('name');
  await dialog.locator('textarea').fill('Ada\nLee, Di\nbo\n');
  await submit(app);

  await pickRule(app, 'replace');
  await field(app, 'Column').selectOption('name');
  await field(app, 'Value, row 1').fill('Bo');
  await field(app, 'Becomes, row 1').fill('Bob');
  await dialog.getByLabel('Keep as a draft').check();
  await submit(app);

  await run(app);
  await expect(lines(app)).toHaveText([/Passed100%50/, /Failed80%51/, /Failed40%53/]);
  await section(app, 'Drafts').click();
  await app.button(/^Actions: /).click();
  await choose(app, 'Make active');
  await run(app);
  await lines(app).last().getByRole('button').first().click();
  await expect(app.page.getByRole('list', { name: 'Examples of cleansed values' })).toHaveText('BoBob');
});
