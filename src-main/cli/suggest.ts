import { Command, Option } from 'commander';
import { defaultLevel } from '@shared/checks/check';
import { importSettingsOf, withImportOptions, type ImportOptions } from './import-options';
import { inTemporaryWorkspace } from './one-off';
import { importEach, tablesAt } from './recipe';
import { print, printJson } from './terminal';

interface Options extends ImportOptions {
  level: string;
  json?: boolean;
}

export const suggestCommand = withImportOptions(
  new Command('suggest')
    .summary('infer checks, as a recipe')
    .description(
      'Example: assay suggest orders.csv --level 3 > orders.yaml\n\nPrints a recipe of checks that the data passes, each with its reason.',
    )
    .argument('<path>', 'a file as for profile, or a folder of related tables')
    .addOption(
      new Option('--level <level>', 'how much to infer')
        .choices(['0', '1', '2', '3', '4', '5'])
        .default(String(defaultLevel)),
    )
    .option('--json', 'print the recipe as JSON, not YAML'),
).action((path: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const datasetIds = await importEach(assay, await tablesAt(path), importSettingsOf(options));
    const recipe = await assay.call('inference.recipe', { datasetIds, level: Number(options.level) });
    await (options.json ? printJson(recipe) : print(await assay.call('recipes.format', { recipe })));
  }),
);
