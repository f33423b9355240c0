import { Command } from 'commander';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { counted } from '@shared/wording';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { describeNotes } from './notes';
import { importQuietly, inTemporaryWorkspace } from './one-off';
import { pages } from './pages';
import { layOut, print, printJsonWithList, tell } from './terminal';

interface Options extends ImportOptions {
  json?: boolean;
  limit?: number;
}

const rowsShown = 50;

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
    if (!datasetId) return options.json ? printJsonWithList({ columns: [] }, 'rows', []) : undefined;

    const { profile } = await assay.call('datasets.get', { datasetId });
    const columns = profile.variables.map(({ name }) => name);
    const count = Math.min(profile.countRows, options.limit ?? (options.json ? Infinity : rowsShown));
    describeNotes({ notes: profile.import.notes.filter((note) => note.columnIndex === undefined) }).forEach(tell);
    const rows = pages(count, limits.pageRows, async (page) =>
      (await assay.call('rows.page', { datasetId, ...page })).rows.map(({ cells }) => cells),
    );
    if (options.json) return printJsonWithList({ columns }, 'rows', rows);

    await print(layOut([columns, ...(await Array.fromAsync(rows)).flat()]));
    if (count < profile.countRows)
      tell(`${counted(profile.countRows - count, 'more row')}. Use --limit or --json to see them.`);
  }),
);
