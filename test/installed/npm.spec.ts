import { execSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { emptyFolder, expectNotices, useCommand } from './command';

test('the packed package works in an empty folder, and brings no Electron or build tools', async () => {
  const folder = emptyFolder();
  const npm = (line, cwd = folder) => execSync(`npm ${line} --loglevel=error`, { cwd });
  try {
    // What is in out/ is what the installers were made from, so it is not built again.
    npm(`pack --ignore-scripts --pack-destination "${folder}"`, resolve(import.meta.dirname, '../..'));
    const [packed] = readdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{}');
    npm(`install --prefer-offline --no-audit ./${packed}`);

    const modules = join(folder, 'node_modules');
    expect(readdirSync(modules).filter((name) => /electron|vite|rolldown|typescript|react/.test(name))).toEqual([]);
    expectNotices(join(modules, 'assay'));
    await useCommand(join(modules, '.bin', process.platform === 'win32' ? 'assay.cmd' : 'assay'), folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
});
