import { createWriteStream } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ImportSettings } from '@shared/import';
import { resultOf, type Job } from '@shared/job';
import type { Assay, AssayOptions } from '../procedures/assay';
import { showProgress } from './terminal';

/** Runs a command in a temporary workspace, so that it works while the window is open, and clears up however it ends. */
export async function inTemporaryWorkspace(
  work: (assay: Assay) => Promise<void>,
  keepColumns?: AssayOptions['keepColumns'],
): Promise<void> {
  // Loaded here so that --help and a mistyped option answer at once.
  const { openAssay } = await import('../procedures/assay');
  const opening = openAssay({ keepColumns, resources: resolve(import.meta.dirname, '../../resources') });
  const stop = (status: number) => void opening.then((assay) => assay.close()).finally(() => process.exit(status));
  process.once('SIGINT', () => stop(130)).once('SIGTERM', () => stop(143));
  // Also what closing the console sends on Windows, which has no SIGTERM.
  process.once('SIGHUP', () => stop(129));
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => stop(error.code === 'EPIPE' ? 0 : 2));
  const assay = await opening;
  assay.listen(showProgress);
  try {
    await work(assay);
  } finally {
    await assay.close();
  }
}

/** Waits for a job, and throws what stopped it. */
export async function finish(assay: Assay, started: Promise<Job>): Promise<Job> {
  const job = await assay.call('jobs.wait', { jobId: (await started).id });
  return { ...job, result: resultOf(job) };
}

/** Imports a file, or standard input for `-`, and returns the dataset's id. */
export async function importFile(assay: Assay, file: string, settings: ImportSettings): Promise<string> {
  let path = file;
  if (file === '-') {
    path = join((await assay.call('workspace.status', {})).folder, 'stdin');
    await pipeline(process.stdin, createWriteStream(path));
  }
  const { datasetId } = await finish(assay, assay.call('imports.start', { path, settings }));
  return datasetId!;
}
