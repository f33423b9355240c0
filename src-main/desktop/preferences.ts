import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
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

let saving: Promise<unknown> = Promise.resolve();

/** Saves run in order, so that the last one stands. */
export function savePreference(name: string, value: unknown): Promise<unknown> {
  return (saving = Promise.allSettled([saving]).then(() => writeDurably(pathOf(name), JSON.stringify(value))));
}
