import { Command } from 'commander';
import { limits } from '@shared/limits';
import { counted, formatCount } from '@shared/wording';
import { columnIndexes, repeated } from './columns';
import { printFuzzyDuplicates } from './fuzzy-duplicates';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { importFile, inTemporaryWorkspace } from './one-off';
import { layOut, print, printJson, tell } from './terminal';

interface Options extends ImportOptions {
  json?: boolean;
  fuzzy?: boolean;
  columns?: string[];
  limit?: number;
}

const groupsShown = 20;

export const duplicatesCommand = withImportOptions(
  new Command('duplicates')
    .summary('groups of rows that repeat one another')
    .description(
      'Example: assay duplicates orders.csv --columns email,order_date\n\nFinds the rows that have exactly the same text or, with --fuzzy, that describe the same thing.',
    )
    .argument('<file>', 'as for profile')
    .option('--json', 'print the counts and groups as JSON')
    .option('--fuzzy', 'allow for typos, gaps and swapped cells')
    .option('--columns <a,b>', 'compare only these columns', repeated)
    .option(
      '--limit <count>',
      `print only the first groups (default: ${groupsShown}, or all with --json)`,
      wholeNumber,
    ),
).action((file: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const datasetId = await importFile(assay, file, importSettingsOf(options));
    const names = (await assay.call('datasets.get', { datasetId })).profile.variables.map(({ name }) => name);
    const columns = options.columns && (await columnIndexes(options.columns, names));
    const most = options.limit ?? (options.json ? Infinity : groupsShown);
    if (options.fuzzy)
      return printFuzzyDuplicates(assay, { datasetId, names, columns, json: options.json, limit: most });
    const find = (offset: number, limit: number) =>
      assay.call('duplicates.find', { datasetId, columns, offset, limit, rowsPerGroup: options.json ? undefined : 15 });

    const { countGroups, countRows, countSurplus } = await find(0, 1);
    const count = Math.min(countGroups, most);
    const groups = [];
    while (groups.length < count)
      groups.push(...(await find(groups.length, Math.min(limits.pageRows, count - groups.length))).groups);
    const compared = columns?.map((index) => names[index]!) ?? names;
    if (options.json) return printJson({ columns: compared, countGroups, countRows, countSurplus, groups });

    if (countGroups === 0) return print('No row repeats another.\n');
    await print(
      `${counted(countGroups, 'group')}, ${counted(countRows, 'row')} involved, ${formatCount(countSurplus)} surplus\n\n`,
    );
    const lines = groups.map(({ size, rows, cells }) => [formatCount(size), rows.join(', '), ...cells]);
    await print(layOut([['Count', 'Rows', ...compared], ...lines], [0]));
    if (count < countGroups) tell(`${counted(countGroups - count, 'more group')}. Use --limit or --json to see them.`);
  }),
);
