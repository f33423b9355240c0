import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { bin } from '../../package.json';

export const cliPath = process.env.ASSAY_CLI ?? resolve(import.meta.dirname, '../..', bin.assay);

/** Runs the built command line. */
export function assay(args, { env, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, ...env },
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
