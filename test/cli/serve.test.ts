import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../support/assay';
import { selfSigned } from '../support/certificate';
import { assay, cliPath } from '../support/cli';
import { serving } from '../support/serving';

const { path, write } = scratch();

async function serve(args, options = {}) {
  const server = await serving([...args, '--port', '0'], options);
  onTestFinished(() => server.stop());
  return server;
}

const refusal = (...args) => {
  const { status, stderr } = assay(['serve', '--workspace', path('workspace'), ...args], { timeout: 30_000 });
  return `${status} ${stderr}`;
};

test('users added on the command line can log in, and a signal stops the server cleanly', async () => {
  const workspace = ['--workspace', path('workspace')];
  const user = (input, ...args) => assay(['user', ...args, ...workspace], { input });
  expect(user('first password\n', 'add', 'lead', '--password-stdin').stdout).toBe('Added the admin lead.\n');
  expect(user('pass: wörd \r\n', 'add', 'analyst', '--password-stdin', '--json').json().role).toBe('member');
  expect(user('', 'add', 'third').status).toBe(2);

  const server = await serve([cliPath, 'serve', ...workspace]);
  const body = new URLSearchParams({ username: 'analyst', password: 'pass: wörd ' });
  expect((await fetch(`${server.url}/api/v1/auth`, { method: 'POST', body })).status).toBe(200);
  expect((await fetch(`${server.url}/docs/static/swagger-ui-bundle.js`, { method: 'HEAD' })).status).toBe(200);
  expect(refusal('--port', new URL(server.url).port)).toMatch(/^2 .*Port \d+ is in use/);
  expect(user('', 'list').stderr).toContain('open in another Assay');

  expect(await server.stop('SIGINT')).toBe(0);
  expect(existsSync(join(workspace[1], 'server-scratch'))).toBe(false);
  user('', 'remove', 'lead');
  expect(user('', 'list', '--json').json()).toMatchObject([{ name: 'analyst' }]);
});

test('the API is served though the interface is not built', async () => {
  const [root, copy] = [join(cliPath, '../../..'), path('without-interface')];
  for (const name of ['out/main', 'package.json']) cpSync(join(root, name), join(copy, name), { recursive: true });
  for (const name of ['node_modules', 'resources']) symlinkSync(join(root, name), join(copy, name), 'junction');
  const { url, links, printed, stop } = await serve([
    join(copy, 'out/main/cli.js'),
    'serve',
    '--workspace',
    path('workspace'),
  ]);
  expect((await fetch(`${url}/openapi.json`)).status).toBe(200);
  expect(await stop()).toBe(0);
  expect([links(), printed.stderr]).toEqual([[], expect.stringContaining('interface is not built')]);
});

test('HTTPS answers to the name in its certificate, and is required off loopback', async () => {
  const { cert, key } = selfSigned('assay.test');
  const tls = ['--cert', write(cert), '--key', write(key)];
  const { url } = await serve([cliPath, 'serve', '--workspace', path('workspace'), ...tls]);
  const statusFor = (host) =>
    new Promise((resolve, reject) => {
      const options = { ca: cert, servername: 'assay.test', headers: { host } };
      get(`${url}/openapi.json`, options, (response) => resolve(response.resume().statusCode)).on('error', reject);
    });
  expect([await statusFor('assay.test'), await statusFor('elsewhere.test')]).toEqual([200, 403]);

  expect(refusal('--port', '0', '--host', '0.0.0.0')).toMatch(/^2 .*needs a certificate/);
  expect(refusal('--port', '0', ...tls.with(3, write(selfSigned('assay.test').key)))).toMatch(/^2 .*matching pair/);
});

test.runIf(process.platform === 'linux').each([
  ['no display', {}],
  ['no Electron', { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: path('absent') }],
])("with %s, npm start serves the window's workspace", async (lack, settings) => {
  const { DISPLAY, WAYLAND_DISPLAY, ASSAY_WORKSPACE, ...env } = process.env;
  Object.assign(env, settings, { XDG_CONFIG_HOME: path('config') });
  const { url, printed } = await serve([join(cliPath, '../../../build/start.mjs')], { env });
  expect(await (await fetch(url)).text()).toContain('<title>Assay</title>');
  expect(printed.stderr).toMatch(new RegExp(`${lack}.*\n.*assay serve`));
  expect(existsSync(join(env.XDG_CONFIG_HOME, 'Assay/workspace/catalog.sqlite'))).toBe(true);
});
