import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app';

test('Settings opens the log, which has the errors of the page and of the main process', async ({ app }) => {
  const dialog = app.page.getByRole('dialog', { name: 'Error log' });
  await app.button('Settings').click();
  await app.button('Open the error log').click();
  await expect(dialog).toContainText('No errors have been recorded.');
  await app.page.keyboard.press('Escape');

  await app.electron.evaluate(() => void Promise.reject(new RangeError('MARK')));
  await app.page.evaluate(() => void Promise.reject(new SyntaxError('MARK')));
  await app.import('tools.csv', ['tool,stock', 'saw,12']);
  // A figure that cannot be formatted breaks the screen that shows it.
  await app.page.evaluate(() => {
    const { toFixed } = Number.prototype;
    Object.assign(window, { mend: () => (Number.prototype.toFixed = toFixed) });
    Number.prototype.toFixed = () => {
      throw new TypeError('MARK');
    };
  });
  await app.openTab('Columns');
  await expect(app.page.getByText('This could not be shown').first()).toBeVisible();
  await app.page.evaluate('mend()');

  await app.button('Settings').click();
  await app.button('Open the error log').click();
  await expect(dialog).toContainText(/In the page: Drawing a screen \(Assay [\d.]+\)\s+TypeError\s+at /);
  await expect(dialog).toContainText(/In the page: An unhandled rejection \(Assay [\d.]+\)\s+SyntaxError/);
  await expect(dialog).toContainText(/Z\s+An unhandled rejection \(Assay [\d.]+\)\s+RangeError/);
  await dialog.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(app.clipboard).toContain('RangeError');
  expect(readFileSync(join(app.folder, 'workspace/assay.log'), 'utf8')).not.toContain('MARK');
  expect(app.errors.splice(0).filter((error) => !error.includes('MARK'))).toEqual([]);
});
