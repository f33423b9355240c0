import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { resources, runs, scratch } from '../support/assay';
import { bundle } from '../support/bundle.mjs';
import { seeded } from '../support/seeded.mjs';

const { path, write } = scratch();

test(
  'a second process is refused, and after a kill at any moment all that was acknowledged is there',
  { timeout: 600_000 },
  async () => {
    const program = await bundle(resolve(import.meta.dirname, '../support/importing-forever.ts'), 'importing-forever');
    const [folder, file] = [path('workspace'), write(`n,m\n${'1,2\n'.repeat(5000)}`)];
    const { seed, numRuns } = runs(5);
    const { below } = seeded(seed);
    let output = '';
    for (let round = 0; round < numRuns; round++) {
      const child = spawn(process.execPath, [program, folder, file], { stdio: ['ignore', 'pipe', 'inherit'] });
      const closed = once(child, 'close');
      try {
        child.stdout.on('data', (text) => (output += text));
        await once(child.stdout, 'data');
        await expect(openAssay({ folder, resources })).rejects.toMatchObject({ code: 'workspace_locked' });
        await sleep(below(120));
      } finally {
        child.kill('SIGKILL');
        await closed;
      }

      const assay = await openAssay({ folder, resources });
      const ids = (await assay.call('datasets.list', {})).map(({ id }) => id);
      expect(ids).toEqual(expect.arrayContaining(output.trim().split('\n')));
      expect((await assay.call('rows.page', { datasetId: ids.at(-1), offset: 4999, limit: 1 })).rows).toHaveLength(1);
      const statuses = (await assay.call('jobs.list', {})).map(({ status }) => status);
      expect(statuses.filter((status) => status !== 'succeeded' && status !== 'interrupted')).toEqual([]);
      expect([readdirSync(join(folder, 'data/originals')).length, readdirSync(join(folder, 'results')).length]).toEqual(
        [ids.length, ids.length],
      );
      expect((await assay.call('workspace.status', {})).warnings).toEqual([]);
      await assay.close();
    }
  },
);
