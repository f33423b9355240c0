import { createWriteStream, fstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ImportSettings } from '@shared/import/import';
import { isExpected, logged } from '@shared/log';
import { toFailure } from '@shared/errors';
import type { Assay, AssayOptions } from '../procedures/assay';
import { describeNotes } from './notes';
import { showProgress, tell } from './terminal';

export async function openTemporaryWorkspace(keepColumns?: AssayOptions['keepColumns']): Promise<Assay> {
  // Loaded here so that --help and a mistyped option answer at once.
  const { openAssay } = await import('../procedures/assay');
  return openAssay({ keepColumns, resources: resolve(import.meta.dirname, '../../resources') });
}

/** Runs a command in a temporary workspace, so that it works while the window is open, and clears up however it ends. */
export async function inTemporaryWorkspace(
  work: (assay: Assay) => Promise<void>,
  keepColumns?: AssayOptions['keepColumns'],
): Promise<void> {
  const opening = openTemporaryWorkspace(keepColumns);
  const stop = (status: number) =>
    void opening
      .then((assay) => assay.close())
      .catch(logged('Closing the workspace'))
      .then(() => process.exit(status));
  process.once('SIGINT', () => stop(130)).once('SIGTERM', () => stop(143));
  // Also what closing the console sends on Windows, which has no SIGTERM.
  process.once('SIGHUP', () => stop(129));
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error) => {
    if (isExpected(error, 'EPIPE')) return stop(Number(process.exitCode ?? 0));
    tell(`assay: ${toFailure(error, 'Printing').message}`);
    stop(2);
  });
  await using assay = await opening;
  assay.listen(showProgress);
  await work(assay);
}

/** Imports a file, or standard input for `-`, and returns the dataset's id. The caller tells of its notes. */
export async function importQuietly(assay: Assay, file: string, settings: ImportSettings): Promise<string> {
  let path = file;
  if (file === '-') {
    const { folder } = await assay.call('workspace.status', {});
    const { modeWithin } = await import('../procedures/export/output-file');
    // Outputs are no more open than the copy, and so than a file that standard input is redirected from.
    const mode = await modeWithin(
      [fstatSync(0)].filter((input) => input.isFile()),
      folder,
    );
    path = join(folder, 'stdin');
    await pipeline(process.stdin, createWriteStream(path, { mode }));
  }
  const { datasetId } = await assay.runJob('imports.start', { path, settings });
  return datasetId!;
}

/** The same, and says so if the encoding was a guess, since every text in the command's answer rests on it. */
export async function importFile(assay: Assay, file: string, settings: ImportSettings): Promise<string> {
  const datasetId = await importQuietly(assay, file, settings);
  const { notes } = (await assay.call('profiles.get', { datasetId })).import;
  describeNotes({ notes: notes.filter(({ choices }) => choices) }).forEach(tell);
  return datasetId;
}
