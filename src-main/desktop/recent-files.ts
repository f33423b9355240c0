import { z } from 'zod';
import { logged } from '@shared/log';
import type { Assay } from '../procedures/assay';
import { readPreference, savePreference } from './preferences';

const mostRecent = 10;

/** Wraps Assay so that each file it imports joins the list, which `show` is given now and after every change. */
export async function rememberingFiles(assay: Assay, show: (paths: string[]) => void): Promise<Assay> {
  let paths = (await readPreference('recent-files', z.array(z.string()))) ?? [];
  show(paths);

  async function remember(path: string, jobId: string): Promise<void> {
    if ((await assay.call('jobs.wait', { jobId })).status !== 'succeeded') return;
    paths = [...new Set([path, ...paths])].slice(0, mostRecent);
    show(paths);
    await savePreference('recent-files', paths);
  }

  return {
    ...assay,
    async call(name, input) {
      const output = await assay.call(name, input);
      if (name === 'imports.start')
        remember((input as { path: string }).path, (output as { id: string }).id).catch(logged('Saving recent files'));
      return output;
    },
  };
}
