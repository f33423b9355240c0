import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { expect, root, test } from './app';
import { atRest } from './tour';

test('a file goes to a cleaned export and a report by the keyboard alone, at 1280 by 720', async ({ app }) => {
  const { page } = app;
  const { keyboard } = page;
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1280, 720));

  /** Presses a key until the focus is on `target`, which must then be in view. */
  async function reach(target: Locator, key = 'Tab') {
    await expect(target).toBeEnabled();
    const focused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 40 && !(await focused()); presses++) await keyboard.press(key);
    await expect(target).toBeFocused();
    await expect(target).toBeInViewport();
  }
  async function press(name: string | RegExp, key?: string) {
    await reach(app.button(name).first(), key);
    await keyboard.press('Enter');
  }
  async function openTab(name: string) {
    await reach(page.getByRole('tab', { selected: true }), 'Shift+Tab');
    await reach(page.getByRole('tab', { name }), 'ArrowRight');
  }
  async function save(name: string, button: string | RegExp) {
    const path = join(app.folder, name);
    await app.answerDialogs(path);
    await press(button);
    await expect.poll(() => existsSync(path), { timeout: 60_000 }).toBe(true);
    return readFileSync(path, 'utf8');
  }

  const source = join(root, 'resources/sample-orders.csv');
  await app.answerDialogs(source);
  await press(/^Choose/);
  await expect(app.figure('Rows')).toHaveText('2,421');

  await press('Dataset actions');
  await reach(page.getByRole('menuitem', { name: 'Rename…' }), 'ArrowDown');
  await keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('textbox')).toBeFocused();
  await keyboard.press('ControlOrMeta+A');
  await keyboard.type('Orders\n');
  await expect(page.getByRole('heading', { name: 'Orders', exact: true })).toBeVisible();
  await expect(app.button('Dataset actions')).toBeFocused();

  await press('Find wrong cells');
  const findings = page.getByRole('listbox', { name: 'Findings' });
  await reach(findings);
  const chosen = findings.getByRole('option', { selected: true });
  await expect(async () => {
    if (!(await chosen.innerText()).includes('Likely typo')) await keyboard.press('ArrowDown');
    expect(await chosen.innerText()).toContain('Likely typo');
  }).toPass({ intervals: [50], timeout: 15_000 });
  await reach(page.getByLabel('Fix all'));
  await keyboard.press('Space');
  await press('Fix 13 cells', 'Shift+Tab');
  await expect(app.button('Steps 1')).toBeVisible();
  await atRest(app);

  await openTab('Checks');
  await reach(page.getByRole('radio', { name: /^Active/ }));
  await keyboard.press('ArrowRight');
  await press('Accept');
  await reach(page.getByRole('radio', { name: /^Suggested/ }), 'Shift+Tab');
  await keyboard.press('ArrowLeft');
  await press('Run checks');
  await expect(app.figure('Passed')).toHaveText(/\d/);
  await atRest(app);
  const top = async (name) => (await app.button(name).boundingBox()).y;
  expect(await top('Run checks')).toBe(await top('Apply cleansed values…'));
  await press('Apply cleansed values…', 'Shift+Tab');
  await press('Add 1 step');
  await expect(app.button('Steps 2')).toBeVisible();
  await atRest(app);

  await openTab('Export');
  const exported = await save('clean.csv', 'Export all 2,421 rows as CSV…');
  const original = readFileSync(source, 'utf8');
  expect(original).toContain('Porland');
  expect(exported).not.toContain('Porland');
  // The cleanser is a check too, and must not add a copy of its column.
  expect(exported.split(/\r?\n/)[0]).toBe(original.split(/\r?\n/)[0]);

  await press('Make a report…');
  await reach(page.getByRole('radio', { name: 'PDF' }));
  await keyboard.press('ArrowRight');
  expect(await save('report.html', 'Save the report…')).toContain('Data quality report');
  await expect(app.button('Make a report…')).toBeFocused();
});
