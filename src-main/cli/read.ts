import { Command } from 'commander';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { counted } from '@shared/wording';
import type { Assay } from '../procedures/assay';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { describeNotes } from './notes';
import { importQuietly, inTemporaryWorkspace } from './one-off';
import { layOut, print, tell } from './terminal';

interface Options extends ImportOptions {
  json?: boolean;
  limit?: number;
}

const rowsShown = 50;

async function* pages(assay: Assay, datasetId: string, count: number): AsyncGenerator<string[][]> {
  for (let offset = 0; offset < count; offset += limits.pageRows) {
    const { rows } = await assay.call('rows.page', {
      datasetId,
      offset,
      limit: Math.min(limits.pageRows, count - offset),
    });
    yield rows.map(({ cells }) => cells);
  }
}

async function printAsJson(columns: string[], batches: AsyncIterable<string[][]> | []): Promise<void> {
  await print(`{"columns":${JSON.stringify(columns)},"rows":[`);
  let separator = '\n';
  for await (const rows of batches) {
    await print(separator + rows.map((row) => JSON.stringify(row)).join(',\n'));
    separator = ',\n';
  }
  await print(']}\n');
}

export const readCommand = withImportOptions(
  new Command('read')
    .summary('the table as Assay reads it')
    .description(
      'Example: assay read orders.csv --limit 5\n\nPrints the table as Assay reads it. Notes on skipped and repaired lines go to standard error.',
    )
    .argument('<file>', 'as for profile')
    .option('--json', 'print {columns, rows} as JSON')
    .option('--limit <count>', `print only the first rows (default: ${rowsShown}, or all with --json)`, wholeNumber),
).action((file: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const datasetId = await importQuietly(assay, file, importSettingsOf(options)).catch((error: unknown) => {
      if (!(error instanceof AssayError && error.code === 'empty_file')) throw error;
      // There is nothing to profile in an empty file, but it can be read: it has no columns and no rows.
      tell(error.message);
    });
    if (!datasetId) return options.json ? printAsJson([], []) : undefined;

    const { profile } = await assay.call('datasets.get', { datasetId });
    const columns = profile.variables.map(({ name }) => name);
    const count = Math.min(profile.countRows, options.limit ?? (options.json ? Infinity : rowsShown));
    describeNotes({
      ...profile.import,
      notes: profile.import.notes.filter((note) => note.columnIndex === undefined),
    }).forEach(tell);
    if (options.json) return printAsJson(columns, pages(assay, datasetId, count));

    const rows = [columns];
    for await (const batch of pages(assay, datasetId, count)) rows.push(...batch);
    await print(layOut(rows));
    if (count < profile.countRows)
      tell(`${counted(profile.countRows - count, 'more row')}. Use --limit or --json to see them.`);
  }),
);
