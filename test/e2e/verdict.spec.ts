import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type App } from './app';
import { bills, importWithChecks, section, submit } from './checking';

const verdict = (app: App) => app.region('Verdict');
const inSidebar = (app: App) => app.datasets().getByRole('img');
const greenScores = (app: App) => app.page.locator('[data-grade=good]');

test('a failure leads everywhere, and no score beside it is green', async ({ app }) => {
  const table = ['id,town', ...Array.from({ length: 200 }, (_, row) => `${row || 1},Oslo`)];
  await importWithChecks(app, ['{ rule: unique, columns: id }', '{ rule: notNull, columns: town }'], table);
  await expect(verdict(app)).toHaveText('Failed1 of 2 checks failed.');
  await expect(app.figure('Score')).toHaveText('99.5');
  await expect(inSidebar(app)).toHaveAccessibleName('Failed');
  await expect(app.button('Failed')).toBeVisible();
  await section(app, 'History').click();
  await expect(app.page.getByRole('list', { name: 'Runs' })).toContainText('Failed');
  await expect(greenScores(app)).toHaveCount(0);
  await app.openTab('Overview');
  await expect(verdict(app)).toContainText('Failed');
  await expect(greenScores(app)).toHaveCount(0);
});

test('a dataset is not checked until it has checks, nor when a delivery is empty', async ({ app }) => {
  await app.import('bills.csv', bills);
  await expect(verdict(app)).toContainText('Not checkedThere are no checks to run.');
  await app.button('Choose checks').click();
  await expect(app.page.getByRole('list', { name: 'Suggestions' })).toBeVisible();

  await app.drop(app.file('recipe.yaml', ['checks: [{ rule: notNull, columns: email, severity: warning }]']));
  await submit(app, 'Apply and run');
  await expect(inSidebar(app)).toHaveAccessibleName('Passed with 1 warning');

  await app.answerDialogs(app.file('next.csv', bills.slice(0, 1)));
  await app.button('Import a new delivery').click();
  await expect(verdict(app)).toContainText('Not checkedThe table has no rows.');
  await expect(verdict(app)).toHaveAttribute('data-tone', 'poor');
});

test('publishing names the checks that it would break, and a changed rule is run again before an export', async ({
  app,
}) => {
  const { page } = app;
  const recipe = [
    'rules:',
    '  - name: within',
    '    inputs: [{ name: billed, dataType: DECIMAL }, { name: paid, dataType: DECIMAL }]',
    '    parameters: [{ name: slack, dataType: DECIMAL, default: 100 }]',
    '    conditions: [{ name: over, when: paid > billed + slack, result: INVALID }]',
    'checks: [{ rule: within, columns: [billed, paid] }]',
  ];
  await app.drop(app.file('bills.csv', bills), app.file('recipe.yaml', recipe));
  await expect(inSidebar(app)).toHaveAccessibleName('Passed');

  await app.button('Rules').click();
  await page.getByRole('main').getByText('within', { exact: true }).click();
  await page.getByLabel(/^Default/).fill('0');
  await app.button('Publish').click();
  await expect(inSidebar(app)).toHaveAccessibleName('Not checked');

  await app.button('Add an input').click();
  await app.button('Publish').click();
  await expect(page.getByRole('dialog')).toContainText('The check “within on billed and paid” of bills');
  await app.button('Cancel').click();

  await app.datasets().click();
  await expect(verdict(app)).toContainText('A rule has changed since the last run.');
  await app.openTab('Export');
  const path = join(app.folder, 'failing.csv');
  await app.answerDialogs(path);
  await app.button('Export 2 failing rows…').click();
  await expect.poll(() => existsSync(path)).toBe(true);
  expect(readFileSync(path, 'utf8').trim().split('\n')).toHaveLength(3);
  await expect(inSidebar(app)).toHaveAccessibleName('Failed');
});
