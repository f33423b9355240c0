import { expect, test } from './app';
import { counting } from './tables';

test('a dataset takes a new version and a new name, and is deleted only after asking', async ({ app }) => {
  const choose = async (item: string) => {
    await app.button('Dataset actions').click();
    await app.page.getByRole('menuitem', { name: item }).click();
  };
  await app.import('march.csv', counting(3));
  await app.answerDialogs(app.file('april.csv', counting(8)));
  await app.button('Import a new delivery').click();
  await expect(app.figure('Rows')).toHaveText('8');

  await choose('Rename…');
  await expect(app.page.getByLabel('Name', { exact: true })).toBeFocused();
  await app.page.keyboard.type('Monthly counts');
  await app.page.keyboard.press('Enter');
  await expect(app.datasets()).toHaveText(['Monthly counts100']);
  await expect(app.button('Dataset actions')).toBeFocused();

  await choose('Delete…');
  await app.button('Cancel').click();
  await expect(app.figure('Rows')).toHaveText('8');

  await choose('Delete…');
  await app.button('Delete').click();
  await expect(app.button('Try a sample')).toBeVisible();
  await expect(app.datasets()).toHaveCount(0);
});

test('the theme is remembered, and reaches the native parts of the window', async ({ app }) => {
  await app.button('Settings').click();
  await expect(app.fact(app.region('Workspace'), 'Folder')).toContainText('workspace');
  await app.page.getByText('Dark', { exact: true }).click();

  await app.restart();
  await expect(app.page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect.poll(() => app.electron.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark');
});
