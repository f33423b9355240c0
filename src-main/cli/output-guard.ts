import { fstatSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { AssayError } from '@shared/errors';
import { expecting } from '@shared/log';
import type { InputFile } from '../procedures/export/output-file';
import { openTemporaryWorkspace } from './one-off';
import { tablesIn } from './recipe';

const [standardInput, standardOutput] = [0, 1];

/** The options that were given and that have a placeholder: `<out>` for a file to write, `<file>` for one to read. */
const filesGiven = (command: Command, placeholder: '<out>' | '<file>') =>
  command.options.flatMap((option) => {
    const path = option.flags.endsWith(placeholder) && (command.getOptionValue(option.attributeName()) as string);
    return path ? [{ path, name: option.name() }] : [];
  });

/** An earlier run's failing rows are not among a folder's tables, and nor is an empty file. */
async function isTable(path: string): Promise<boolean> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return false;
  const { isFailingHeader } = await import('../procedures/export/output-file');
  await using assay = await openTemporaryWorkspace();
  const preview = await assay.call('imports.preview', { file: { path }, settings: {} }).catch(expecting(AssayError));
  // What cannot be read is not known to be safe to replace.
  return !preview || !isFailingHeader(preview.columns);
}

/** What a command reads: its arguments, the tables of those that are folders, and its `<file>` options. */
async function inputsOf(command: Command, output?: string): Promise<InputFile[]> {
  const inputs: InputFile[] = filesGiven(command, '<file>').map(({ path, name }) => ({
    file: path,
    role: `the ${name}`,
  }));
  for (const argument of command.args) {
    inputs.push({ file: argument === '-' ? standardInput : argument, role: 'the input' });
    for (const file of (await tablesIn(argument)) ?? [])
      if (!output || resolve(file) !== resolve(output) || (await isTable(file)))
        inputs.push({ file, role: `a table of ${argument}` });
  }
  return inputs;
}

/** Runs before every command, and refuses an output that would replace an input or another output. */
export async function guardOutputs(
  command: Command,
  outputs = filesGiven(command, '<out>').map(({ path }) => path),
): Promise<void> {
  // After `>` the file is already empty. After `>>` there is still something to protect.
  const appends = fstatSync(standardOutput).size > 0;
  if (outputs.length === 0 && !appends) return;
  const { refuseInput, replaceable } = await import('../procedures/export/output-file');
  if (appends) await refuseInput(standardOutput, () => inputsOf(command), 'Standard output');
  for (const [index, path] of outputs.entries()) {
    await replaceable(path, true);
    await refuseInput(path, async () => [
      ...(await inputsOf(command, path)),
      { file: standardOutput, role: 'where standard output goes' },
      ...outputs.slice(0, index).map((file) => ({ file, role: `the same file as ${file}` })),
    ]);
    if (outputs.slice(0, index).some((earlier) => resolve(earlier) === resolve(path)))
      throw new AssayError('invalid_input', `Two outputs are named ${path}. Give each a name of its own.`);
  }
}
