import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { migrations } from '../../src-main/workspace/migrations';
import { resources, scratch } from '../support/assay';

const files = scratch();

/** Every format needs an archive, which `node test/workspaces/make.mjs` makes. */
test.each(
  migrations.flatMap((_, step) => [
    [step + 1, 'with'],
    [step + 1, 'without'],
  ]),
)('a workspace of format %i opens whole, %s its columnar copies', async (format, copies) => {
  const parent = dirname(files.path());
  execFileSync('tar', ['-xzf', resolve(import.meta.dirname, `../workspaces/format-${format}.tar.gz`)], { cwd: parent });
  const folder = join(parent, 'workspace');
  if (copies === 'without') rmSync(join(folder, 'data/tables'), { recursive: true });
  const assay = await openAssay({ folder, resources });
  try {
    expect((await assay.call('workspace.status', {})).warnings).toEqual([]);
    // Format 1 called a job's stage its step.
    const renamed = (key, value) => (format === 1 && key === 'step' ? undefined : value);
    for (const [name, input, answer] of JSON.parse(readFileSync(join(parent, 'answers.json'), 'utf8'), renamed))
      expect.soft(JSON.parse(JSON.stringify(await assay.call(name, input))), name).toMatchObject(answer);
    expect(await assay.accounts.identifyUser('analyst', 'fixture password')).toBeTruthy();
  } finally {
    await assay.close();
  }
});
