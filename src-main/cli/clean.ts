import { Command } from 'commander';
import { countUnreadLines } from '@shared/import/import';
import { counted } from '@shared/wording';
import { fileOptionsOf, withFileOptions, type OutputOptions } from './file-options';
import { withImportOptions, type ImportOptions } from './import-options';
import { inTemporaryWorkspace } from './one-off';
import { importByRecipe } from './recipe';
import { print, printable, printJson } from './terminal';

interface Options extends ImportOptions, OutputOptions {
  recipe: string;
  out: string;
  json?: boolean;
}

export const cleanCommand = withFileOptions(
  withImportOptions(
    new Command('clean')
      .summary("write a file with a recipe's steps applied")
      .description(
        "Example: assay clean orders.csv --recipe orders.yaml --out clean.csv\n\nRuns a recipe's steps and then the cleansers among its checks, and writes the whole table. A cell that cannot be mended stays as it is. The exit status is 2 if a step does not fit, when nothing is written, or if lines could not be read, and so are not in the output.",
      )
      .argument('<file>', 'as for profile')
      .requiredOption('--recipe <file>', 'the recipe, in YAML or JSON')
      .requiredOption('--out <out>', 'the CSV, xlsx or Parquet file to write')
      .option('--json', 'print the counts as JSON'),
  ),
).action((file: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const recipe = await assay.call('recipes.read', { path: options.recipe });
    const [cleaned] = await importByRecipe(assay, [file], recipe, options, { cleanses: true });
    const { datasetId, profile, countChangedCells = 0, countRemoved = 0, countUnmatched } = cleaned!;
    const target = { path: options.out, replaceIfExists: true, options: fileOptionsOf(options, options.out) };
    const { countRows = 0, countGuarded = 0 } = (await assay.runJob('exports.table', { datasetId, ...target })).result;
    const unread = countUnreadLines(profile.import);
    if (unread > 0) process.exitCode = 2;
    if (options.json)
      return printJson({
        countRows,
        countChangedCells,
        countGuarded,
        countUnreadLines: unread,
        countRemoved,
        countUnmatched,
      });
    const removed = countRemoved > 0 ? ` and ${counted(countRemoved, 'row')} removed` : '';
    const lost = unread > 0 ? ` It lacks ${counted(unread, 'line')} that could not be read.` : '';
    const guarded =
      countGuarded > 0 ? ` Guarded ${counted(countGuarded, 'cell')} that a spreadsheet would run as a formula.` : '';
    await print(
      `Wrote ${counted(countRows, 'row')} to ${printable(options.out)}, with ${counted(countChangedCells, 'cell')} changed${removed}.${lost}${guarded}\n`,
    );
  }),
);
