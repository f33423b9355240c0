import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { root } from './app';

// Playwright launches Electron with switches of its own, so only this test sees the window as `npm start` opens it.
test('the start script opens a window that draws, on a file named from another folder', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'assay-e2e-'));
  const script = spawn(process.execPath, ['build/start.mjs', '--remote-debugging-port=0', 'sample-orders.csv'], {
    cwd: root,
    env: { ...process.env, ASSAY_WORKSPACE: folder, INIT_CWD: join(root, 'resources') },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const ended = once(script, 'close');
  let log = '';
  script.stderr.on('data', (text) => (log += text));
  try {
    const address = () => /ws:\S+/.exec(log)?.[0];
    await expect.poll(address).toBeDefined();
    const [context] = (await chromium.connectOverCDP(address())).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    // A window that cannot draw has this heading too, but never shows it.
    await expect(page.getByRole('heading', { name: 'sample-orders', exact: true })).toBeVisible();
  } finally {
    if (script.exitCode === null) process.kill(-script.pid, 'SIGKILL');
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
});
