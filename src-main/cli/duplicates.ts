import { Command } from 'commander';
import { limits } from '@shared/limits';
import { counted, formatCount } from '@shared/wording';
import type { Assay } from '../procedures/assay';
import { columnIndexes, repeated } from './columns';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { importFile, inTemporaryWorkspace } from './one-off';
import { allPages } from './pages';
import { layOut, print, printJson, tell } from './terminal';

interface Options extends ImportOptions {
  json?: boolean;
  fuzzy?: boolean;
  columns?: string[];
  limit?: number;
}

interface Request {
  datasetId: string;
  names: string[];
  columns?: number[];
  json?: boolean;
  limit: number;
}

type Counts = Record<'countGroups' | 'countRows' | 'countSurplus', number>;

const groupsShown = 20;

async function printGroups({ countGroups, countRows, countSurplus }: Counts, shown: number, table: string) {
  await print(
    `${counted(countGroups, 'group')}, ${counted(countRows, 'row')} involved, ${formatCount(countSurplus)} surplus\n\n${table}`,
  );
  if (shown < countGroups) tell(`${counted(countGroups - shown, 'more group')}. Use --limit or --json to see them.`);
}

async function printExact(assay: Assay, { datasetId, names, columns, json, limit }: Request) {
  const find = (page: { offset: number; limit: number }) =>
    assay.call('duplicates.find', { datasetId, columns, ...page, rowsPerGroup: json ? undefined : 15 });
  const found = await find({ offset: 0, limit: 1 });
  const { countGroups, countRows, countSurplus } = found;
  const count = Math.min(countGroups, limit);
  const groups = await allPages(count, limits.pageRows, async (page) => (await find(page)).groups);
  const compared = columns?.map((index) => names[index]!) ?? names;
  if (json) return printJson({ columns: compared, countGroups, countRows, countSurplus, groups });

  if (countGroups === 0) return print('No row repeats another.\n');
  const lines = groups.map(({ size, rows, cells }) => [formatCount(size), rows.join(', '), ...cells]);
  await printGroups(found, count, layOut([['Count', 'Rows', ...compared], ...lines], [0]));
}

async function printFuzzy(assay: Assay, { datasetId, names, columns, json, limit }: Request) {
  await assay.runJob('matching.find', { datasetId, columns });
  const found = (await assay.call('matching.get', { datasetId }))!;
  const { id: matchingId, countGroups, countRows, countSurplus } = found;
  const search = { datasetId, matchingId };
  const compared = found.columns.map(({ column }) => names[column]!);
  const count = Math.min(countGroups, limit);

  if (json) {
    const groups = await allPages(count, 5000, (page) => assay.call('matching.rows', { ...search, ...page }));
    const weights = found.columns.map(({ column, levels }) => ({
      column: names[column],
      ...Object.fromEntries(levels.map(({ agreement, weight }) => [agreement, weight])),
    }));
    return printJson({ columns: compared, weights, countGroups, countRows, countSurplus, groups });
  }

  if (countGroups === 0) return print('No row looks like a duplicate of another.\n');
  const groups = await allPages(count, 200, (page) => assay.call('matching.groups', { ...search, ...page }));
  const lines = groups.flatMap(({ rows, survivor }, place) =>
    rows.map(({ row, probability, cells }) => [
      formatCount(place + 1),
      String(row),
      `${Math.floor(probability * 100)}%`,
      row === survivor ? 'keep' : '',
      ...found.columns.map(({ column }) => cells[column]!),
    ]),
  );
  await printGroups(found, count, layOut([['Group', 'Row', 'Match', '', ...compared], ...lines], [0, 1, 2]));
}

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
    const { json, fuzzy, limit = json ? Infinity : groupsShown } = options;
    await (fuzzy ? printFuzzy : printExact)(assay, { datasetId, names, columns, json, limit });
  }),
);
