import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import type { Assay } from '../procedures/assay';

const mostRecent = 10;

/** Wraps Assay so that each file it imports joins the list, which `show` is given now and after every change. */
export async function rememberingFiles(assay: Assay, show: (paths: string[]) => void): Promise<Assay> {
  const file = join(app.getPath('userData'), 'recent-files.json');
  // The list is a convenience, so one that cannot be read or written is no cause for an error.
  let paths = await readFile(file, 'utf8')
    .then((text) => z.array(z.string()).parse(JSON.parse(text)))
    .catch(() => []);
  show(paths);

  async function remember(path: string, jobId: string): Promise<void> {
    if ((await assay.call('jobs.wait', { jobId })).status !== 'succeeded') return;
    paths = [...new Set([path, ...paths])].slice(0, mostRecent);
    show(paths);
    await writeFileAtomic(file, JSON.stringify(paths));
  }

  return {
    ...assay,
    async call(name, input) {
      const output = await assay.call(name, input);
      if (name === 'imports.start')
        remember((input as { path: string }).path, (output as { id: string }).id).catch(() => {});
      return output;
    },
  };
}
