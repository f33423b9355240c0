import { fstat, stat } from 'node:fs';
import { promisify } from 'node:util';
import { AssayError } from '@shared/errors';
import { expecting, fileError } from '@shared/log';

export interface InputFile {
  /** A path, or the number of an open file. */
  file: string | number;
  /** What it is to the user, such as "the recipe". */
  role: string;
}

/** The same for every name of one regular file, whether a link or another spelling. Nothing if there is no such file. */
async function identityOf(file: InputFile['file']): Promise<string | undefined> {
  const options = { bigint: true } as const;
  const looking = typeof file === 'number' ? promisify(fstat)(file, options) : promisify(stat)(file, options);
  const stats = await looking.catch(expecting(fileError));
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}

/** Refuses an output that is one of `inputs`, which are asked for only if it exists. */
export async function refuseInput(
  output: InputFile['file'],
  inputs: () => Promise<InputFile[]>,
  name = String(output),
): Promise<void> {
  const identity = await identityOf(output);
  if (!identity) return;
  const all = await inputs();
  const input = all[(await Promise.all(all.map(({ file }) => identityOf(file)))).indexOf(identity)];
  if (input) throw new AssayError('invalid_input', `${name} is ${input.role}. Write to another file.`);
}
