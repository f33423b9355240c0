import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { App } from '../e2e/app';
import { importWithChecks } from '../e2e/checking';
import { emptyFolder, expectNotices, useCommand } from './command';
import { installers } from './installers';

const dist = resolve(import.meta.dirname, '../../dist');
const built = (existsSync(dist) ? readdirSync(dist) : []).flatMap((name) =>
  Object.entries(installers).flatMap(([ending, install]) => (name.endsWith(ending) ? { name, install } : [])),
);

// A runtime from elsewhere may have other graphics libraries than Electron's own, and leave the window blank.
const flags = process.env.ELECTRON_OVERRIDE_DIST_PATH ? ['--disable-gpu'] : [];

test('npm run package has built an installer', () => expect(built).not.toEqual([]));

for (const { name, install } of built) {
  test.describe(name, () => {
    let home, work, installed;
    test.beforeAll(() => {
      [home, work] = [emptyFolder(), emptyFolder()];
      installed = install(join(dist, name), home);
    });
    test.afterAll(() => {
      installed?.remove?.();
      for (const folder of [home, work]) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    });

    test("holds the notices, and this system's DuckDB alone", () => {
      expectNotices(installed.app);
      expect(readdirSync(join(installed.app, 'node_modules/@duckdb')).sort()).toEqual([
        'node-bindings',
        `node-bindings-${process.platform}-${process.arch}`,
      ]);
    });

    test('its assay command works', () => useCommand(installed.command, work));

    test('its window imports, profiles, checks and exports', async () => {
      const app = new App(work, installed.program);
      try {
        await app.launch(...flags);
        expect(await app.electron.evaluate(({ app }) => app.isPackaged)).toBe(true);
        await app.button('Try a sample').click();
        await expect(app.figure('Rows')).toHaveText(/\d/);

        await importWithChecks(app, ['{ rule: notNull, columns: [email] }']);
        await app.figure('Failing rows').getByRole('button').click();
        await expect(app.rowNumbers()).toHaveText(['3']);
        await app.openTab('Overview');
        await expect(app.figure('Rows')).toHaveText('5');

        await app.openTab('Export');
        await app.answerDialogs(join(work, 'out.csv'));
        await app.button('Export all 5 rows as CSV…').click();
        await expect(app.page.getByText(`as ${join(work, 'out.csv')}.`)).toBeVisible();
        expect(readFileSync(join(work, 'out.csv'), 'utf8')).toContain('\n"Lee, Di",di.example.com,40,40');

        // As a file manager opens a file with it.
        await app.restart(...flags, pathToFileURL(app.file('opened.csv', ['n', '1', '2'])).href);
        await expect(app.figure('Rows')).toHaveText('2');
        expect(app.errors).toEqual([]);
      } finally {
        await app.electron?.close();
      }
    });
  });
}
