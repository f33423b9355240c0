import { Command, Option } from 'commander';
import { AssayError } from '@shared/errors';
import { columnIndexes, repeated } from './columns';
import { importSettingsOf, withImportOptions, type ImportOptions } from './import-options';
import { importFile, inTemporaryWorkspace } from './one-off';
import { importByRecipe } from './recipe';
import { tell } from './terminal';

interface Options extends ImportOptions {
  out: string;
  recipe?: string;
  mask?: string[];
  showPersonalData?: boolean;
}

export const reportCommand = withImportOptions(
  new Command('report')
    .summary('write a report to send on, as one HTML file')
    .description(
      'Example: assay report orders.csv --out orders.html\n\nWrites the scores, problems, columns and charts. Personal data is masked.',
    )
    .argument('<file>', 'as for profile')
    .requiredOption('--out <out>', 'the HTML file to write')
    .option('--recipe <file>', 'read the file and run steps as a recipe says, and report on its checks too')
    .option('--mask <names>', 'more columns to treat as personal data, with commas between', repeated)
    .addOption(new Option('--show-personal-data', 'do not mask personal data').conflicts('mask')),
).action((file: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const { out: path, showPersonalData } = options;
    if (/\.pdf$/i.test(path))
      throw new AssayError(
        'invalid_input',
        'This command writes HTML. Print that from a browser, or save a PDF from the window.',
      );
    const recipe = options.recipe ? await assay.call('recipes.read', { path: options.recipe }) : undefined;
    const datasetId = recipe
      ? (await importByRecipe(assay, [file], recipe, options))[0]!.datasetId
      : await importFile(assay, file, importSettingsOf(options));
    const names = (await assay.call('datasets.get', { datasetId })).profile.variables.map(({ name }) => name);
    const alsoMask = await columnIndexes(options.mask ?? [], names);
    const checked = recipe?.checks.length
      ? await assay.call('recipes.check', { datasetIds: [datasetId], recipe })
      : null;
    const analysisId = checked?.analyses[0]?.id;
    await assay.runJob('reports.save', {
      datasetId,
      analysisId,
      showPersonalData,
      alsoMask,
      path,
      replaceIfExists: true,
    });
    const unrun =
      (recipe?.checks.length ?? 0) -
      (analysisId ? (await assay.call('analyses.get', { analysisId })).checks.length : 0);
    if (unrun > 0) tell(`Left out: ${unrun} of the recipe's checks, which are for other tables.`);
    tell(`Wrote ${path}.`);
  }),
);
