import { readFile } from 'node:fs/promises';
import { AssayError } from '@shared/errors';

/** Reads a small file that an option names, such as a certificate. */
export const readOptionFile = (path: string): Promise<Buffer> =>
  readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new AssayError('unreadable_file', `${path} cannot be read (${code}).`);
  });
