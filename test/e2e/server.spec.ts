import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from './app';

/** Switches the server on at a port that this test holds, and then frees that port for it. */
async function switchOn(app) {
  const holder = createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  const { port } = holder.address();
  const toggle = app.page.getByRole('switch');
  await app.menu('Settings');
  await expect(toggle).not.toBeChecked();
  await app.page.getByLabel('Port', { exact: true }).fill(String(port));
  await app.page.keyboard.press('Enter');
  await toggle.check();
  await expect(app.page.getByRole('alert')).toHaveText(/^Port \d+ is in use by another program/);
  await toggle.uncheck();
  await once(holder.close(), 'close');
  await toggle.check();
  await expect(app.fact(app.region('HTTP server'), 'Address')).toHaveText(`http://127.0.0.1:${port}`);
  return `http://127.0.0.1:${port}`;
}

test('the server is off until switched on, stays on, and its example works until the key is revoked', async ({
  app,
}) => {
  const url = await switchOn(app);
  await app.button('Create a key').click();
  await app.page.getByLabel('Name').fill('nightly');
  await app.button('Create').click();
  const example = await app.page.getByRole('group', { name: 'Example with the new key' }).locator('code').innerText();
  const runExample = () => JSON.parse(execSync(`${example} --silent --noproxy "*"`).toString());
  expect(runExample().code).toBe(200);

  await app.restart();
  await app.menu('Settings');
  await expect(app.fact(app.region('HTTP server'), 'Address')).toHaveText(url);
  await expect(app.region('API keys')).toContainText('nightly');
  await expect(app.region('API keys')).not.toContainText('assay_');
  expect(runExample().code).toBe(200);
  await app.button('Revoke').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(app.region('API keys')).toContainText('None yet');
  expect(runExample().code).toBe(401);

  await app.page.getByRole('switch').uncheck();
  await expect(() => expect(fetch(url)).rejects.toThrow()).toPass();
});

test('a user added in Settings logs in, and their upload appears in the window', async ({ app }) => {
  const url = await switchOn(app);
  await app.button('Add a user').click();
  await app.page.getByLabel('Name').fill('analyst');
  await app.page.getByLabel('Password', { exact: true }).fill('short');
  await app.button('Add').click();
  await expect(app.page.getByRole('dialog').getByRole('alert')).toContainText('at least 8 characters');
  await app.page.getByLabel('Password', { exact: true }).fill('long enough');
  await app.button('Add').click();
  await expect(app.region('Users').getByRole('row')).toHaveText(/analyst.*Admin/);

  const body = new URLSearchParams({ username: 'analyst', password: 'long enough' });
  const { access_token } = await (await fetch(`${url}/api/v1/auth`, { method: 'POST', body })).json();
  const headers = { authorization: `Bearer ${access_token}` };
  await fetch(`${url}/api/v1/valet/upload?dataset=tools&lastChunk=true`, { method: 'POST', headers, body: 'a\n1\n' });
  await expect(app.datasets()).toHaveText([/^tools/]);
});
