import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, root, test } from './app';
import { lines, run, section } from './checking';
import { steps } from './steps';

const tutorial = readFileSync(new URL('../../docs/tutorial.md', import.meta.url), 'utf8');

/** A figure or label, which the tutorial must give too. */
function told(text) {
  expect(tutorial).toContain(text);
  return text;
}

test('the tutorial can be followed, and its figures are right', async ({ app }) => {
  test.slow();
  const { page } = app;
  const press = (label) => app.button(told(label)).click();
  const read = (name) => readFileSync(join(app.folder, name), 'utf8');
  async function save(name, ...labels) {
    await app.answerDialogs(join(app.folder, name));
    for (const label of labels) await press(label);
    await expect.poll(() => existsSync(join(app.folder, name)), { timeout: 60_000 }).toBe(true);
    return read(name);
  }

  await press('Try a sample');
  const figures = { Rows: '2,421', Score: '98.3', Missing: '655', 'Duplicate rows': '21', Mismatched: '43' };
  for (const [name, figure] of Object.entries(figures)) await expect(app.figure(name)).toHaveText(told(figure));

  await app.figure('Mismatched').getByRole('button').click();
  await expect(app.rowsShown()).toContainText('43 of');
  await press('Clear filters');
  await app.openTab('Columns');
  await app.column('ship_date').getByRole('button').first().click();
  for (const text of ['pending', '2025-02-30']) await expect(app.column('ship_date')).toContainText(told(text));

  await app.openTab('Problems');
  const findings = page.getByRole('listbox', { name: 'Findings' });
  for (const [kind, fix] of [
    ['Likely typo', 'Fix 13 cells'],
    ['Number with text', 'Fix 30 cells'],
  ]) {
    await findings.getByText(kind).click();
    await page.getByLabel('Fix all').check();
    await press(fix);
    await expect(findings.getByText(kind)).toBeHidden();
  }
  await section(app, told('Exact duplicates')).click();
  await press('Remove 21 surplus rows');
  await expect(page.getByRole('tab', { name: /^Rows/ })).toContainText(told('2,400'));
  await app.button('Steps 3').click();
  await expect(steps(app)).toHaveText([/13 cells changed/, /30 cells changed/, /21 rows removed/]);
  await app.button('Close the steps').click();

  await app.openTab('Checks');
  await section(app, told('Suggested')).click();
  for (const column of ['email', 'phone', 'state', 'zip']) {
    const suggestion = lines(app, 'Suggestions').filter({ hasText: `Cleanse ${column}` });
    await suggestion.getByRole('button', { name: told('Accept') }).click();
  }
  await section(app, told('Active')).click();
  await expect(lines(app)).toHaveCount(4);
  await run(app);
  await expect(app.figure('Failing rows')).toHaveText(told('45'));
  await press('Apply cleansed values…');
  await press('Add 4 steps');
  await expect(page.getByText(`${told('496 cells')} changed.`)).toBeVisible();

  await app.openTab('Export');
  const exported = await save('export.csv', 'Export all 2,400 rows as CSV…');
  expect(exported.trimEnd().split('\n')).toHaveLength(2401);
  expect(exported).not.toMatch(/Porland| kg/);
  expect(await save('failing rows.csv', 'Export 45 failing rows…')).toContain('cleanse_email');
  expect(await save('report.pdf', 'Make a report…', 'Save the report…')).toMatch(/^%PDF-/);
  await save('orders.yaml', 'Save as a recipe…');

  cpSync(join(root, 'resources'), join(app.folder, 'resources'), { recursive: true });
  const commands = /```sh\n(.*?)```/s.exec(tutorial)[1];
  const assay = `assay() { '${process.execPath}' '${join(root, 'out/main/cli.js')}' "$@"; }`;
  execFileSync('bash', ['-e', '-c', `${assay}\n${commands}`], { cwd: app.folder });
  expect(read('clean.csv')).toBe(exported);
  expect(read('report.html')).toContain('Data quality report');
});
