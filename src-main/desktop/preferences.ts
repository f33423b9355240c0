import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { isExpected, logError } from '@shared/log';
import { writeDurably } from '../procedures/assay';

const pathOf = (name: string) => join(app.getPath('userData'), `${name}.json`);

/** Undefined if it was never saved, or cannot be read. */
export async function readPreference<Value>(name: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(pathOf(name), 'utf8')));
  } catch (error) {
    if (!isExpected(error, 'ENOENT')) logError(error, `Reading ${name}.json`);
  }
}

const inOrder = pLimit(1);

/** Saves run in order, so that the last one stands. */
export const savePreference = (name: string, value: unknown): Promise<void> =>
  inOrder(() => writeDurably(pathOf(name), JSON.stringify(value)));
