import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect, test as base } from '@playwright/test';
import { serving } from '../support/serving';
import { App, root } from './app';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  served: async ({}, use) => {
    const app = new App(mkdtempSync(join(tmpdir(), 'assay-e2e-')));
    const workspace = join(app.folder, 'workspace');
    const server = await serving([join(root, 'out/main/cli.js'), 'serve', '--port', '0', '--workspace', workspace]);
    try {
      const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
      app.electron = await _electron.launch({
        args: [join(import.meta.dirname, 'plain-window.mjs'), ...flags, app.folder],
      });
      app.page = await app.electron.firstWindow();
      app.page.on('pageerror', (error) => app.errors.push(error.message));
      app.page.on('console', (message) => message.type() === 'error' && app.errors.push(message.text()));
      await use({ app, server, page: app.page });
    } finally {
      await app.electron?.close();
      await server.stop();
      rmSync(app.folder, { recursive: true, force: true, maxRetries: 3 });
    }
  },
});

test('in a browser, files are uploaded, profiled and downloaded', async ({ served: { app, server, page } }) => {
  await page.goto(server.links()[0]);
  await page.getByRole('heading', { name: /^Drop a file/ }).waitFor();
  expect(page.url()).toBe(`${server.url}/`);

  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('main').getByRole('button').first().click();
  await (await choosing).setFiles(app.file('chosen.csv', ['a,b', '1,x']));
  await expect(app.figure('Rows')).toHaveText('1');
  await app.import('tools.csv', ['tool,stock', 'saw,12', 'clé,30']);
  await expect(app.figure('Rows')).toHaveText('2');

  await app.openTab('Export');
  await app.button(/^Export all 2 rows/).click();
  await expect(page.getByText('Saved 2 rows as tools export.csv.')).toBeVisible();
  const saved = join(app.folder, 'tools export.csv');
  await expect.poll(() => existsSync(saved) && readFileSync(saved, 'utf8')).toMatch(/saw,12\r?\nclé,30/);

  await page.reload();
  await expect(app.datasets()).toHaveCount(2);
  await app.button('Settings').click();
  await expect(app.fact(app.region('HTTP server'), 'Address')).toHaveText(server.url);
  expect(app.errors).toEqual([]);

  expect(await server.stop()).toBe(0);
  await expect(page.getByText('The connection to Assay was lost')).toBeVisible();
});

test('a browser without a good link is told where to find one', async ({ served: { server, page } }) => {
  await page.goto(`${server.url}/#enter=wrong`);
  await expect(page.getByText('Open the latest link that assay serve printed.')).toBeVisible();
  await page.goto(server.links()[0]);
  await expect(page.getByRole('heading', { name: /^Drop a file/ })).toBeVisible();
});

test('the API reference shows under its content policy', async ({ served: { app, server, page } }) => {
  await page.goto(`${server.url}/docs`);
  await expect(page.getByText('Log in, or refresh a token')).toBeVisible();
  expect(app.errors).toEqual([]);
});

test("a channel's page asks for a password, and shows its schema", async ({ served: { app, server, page } }) => {
  await page.goto(server.links()[0]);
  await page.getByRole('heading', { name: /^Drop a file/ }).waitFor();
  const user = { name: 'analyst', password: 'correct horse' };
  const definition = { name: 'orders', schema: [{ name: 'order_id', type: 'int64' }], steps: [], source: 'raw' };
  const headers = { authorization: `Bearer ${await page.evaluate(() => localStorage.getItem('assay-token'))}` };
  for (const [name, input] of Object.entries({ 'users.add': user, 'pipelines.save': { definition } }))
    await fetch(`${server.url}/app/call`, { method: 'POST', headers, body: JSON.stringify({ name, input }) });
  await app.electron.evaluate(({ app }, { name, password }) => {
    app.on('login', (event, _page, _request, _challenge, answer) => {
      event.preventDefault();
      answer(name, password);
    });
  }, user);

  await page.goto(`${server.url}/channel/v1/raw`);
  await expect(page.getByRole('heading', { name: /Source channel raw/ })).toBeVisible();
  await page.getByText('Send records to each running pipeline').click();
  await expect(page.getByText('"order_id"')).toBeVisible();
});

test('in a browser, an error of the page reaches the log, which Settings opens', async ({
  served: { app, server, page },
}) => {
  await page.goto(server.links()[0]);
  await app.button('Settings').click();
  const sent = page.waitForResponse((response) => response.request().postData()?.includes('log.add') === true);
  await page.evaluate(() => void Promise.reject(new RangeError('MARK')));
  await sent;
  await app.button('Open the error log').click();
  await expect(page.getByRole('dialog', { name: 'Error log' })).toContainText(/unhandled rejection.*RangeError/s);
});
