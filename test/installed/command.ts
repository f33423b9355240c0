import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { listening } from '../support/serving';
import { run } from './installers';

const windows = process.platform === 'win32';
// Playwright sets this, and Node warns on standard error where NO_COLOR is set too.
delete process.env.FORCE_COLOR;

/** The space is there to catch a path that is not quoted. */
export const emptyFolder = () => mkdtempSync(join(tmpdir(), 'assay installed '));

/** On Windows a command is a script, which only a shell runs. */
const started = (how, command, args, cwd) =>
  windows ? how(`"${command}" ${args.join(' ')}`, { cwd, shell: true }) : how(command, args, { cwd });

/** Uses each part that is loaded from a file of its own: DuckDB, the workers, sql.js, the pages and the sample. */
export async function useCommand(command, folder) {
  const assay = (line) => started(spawnSync, command, line.split(' '), folder);
  const json = (line) => {
    const { status, stdout, stderr } = assay(`${line} --json`);
    expect({ status, stderr: String(stderr) }).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout);
  };
  writeFileSync(join(folder, 'pairs.csv'), 'x,y\n1,1\n2,3\n3,2\n4,4\n');
  expect(json('profile pairs.csv')).toMatchObject({ countRows: 4, countVariables: 2 });
  expect(assay('profile absent.csv').status).toBe(2);
  // The ranks differ by 0, 1, 1 and 0, so rho is 1 - 6 * 2 / (4 * 15).
  expect(String(assay('correlate pairs.csv --columns x,y --method spearman').stdout)).toMatch(/\b0\.80*\b/);

  const database = new (await createRequire(import.meta.url)('sql.js')()).Database();
  database.run('CREATE TABLE towns (name TEXT); INSERT INTO towns VALUES (1)');
  writeFileSync(join(folder, 'shop.db'), database.export());
  json('datastore add shop --sqlite shop.db --workspace kept');
  expect(JSON.stringify(json('datastore profile shop --workspace kept'))).toContain('towns');

  const child = started(spawn, command, ['serve', '--port', '0', '--workspace', 'kept'], folder);
  const ended = once(child, 'close');
  try {
    const { url } = await listening(child);
    const script = /assets\/[^"]+\.js/.exec(await (await fetch(url)).text())[0];
    for (const path of [script, 'docs/static/swagger-ui-bundle.js'])
      expect((await (await fetch(`${url}/${path}`)).text()).length).toBeGreaterThan(10_000);
  } finally {
    if (windows) run('taskkill', '/pid', String(child.pid), '/t', '/f');
    else child.kill();
    await ended;
  }
}

/** One library each from the main bundle, a worker, the page, its font, and what is installed beside them. */
export function expectNotices(app) {
  const notices = readFileSync(join(app, 'out/NOTICES.txt'), 'utf8');
  for (const name of ['fastify', 'ml-kmeans', 'react', '@fontsource-variable/inter', 'sql.js', '@duckdb/node-bindings'])
    expect(notices).toMatch(new RegExp(`^${name} \\d.*\n\n[^=]`, 'm'));
}
