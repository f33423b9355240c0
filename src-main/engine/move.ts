import { rename } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { rethrowUnless } from '@shared/log';

const pausesMs = [10, 30, 100, 300, 600, 1000];

/** Renames a file over any other. Windows refuses while either is open, as a virus scanner has a new file for a moment. */
export async function move(from: string, to: string): Promise<void> {
  for (const pause of process.platform === 'win32' ? pausesMs : []) {
    try {
      return await rename(from, to);
    } catch (error) {
      rethrowUnless(error, 'EPERM', 'EACCES', 'EBUSY');
      await setTimeout(pause);
    }
  }
  await rename(from, to);
}
