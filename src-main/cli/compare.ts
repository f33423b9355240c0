import { Command } from 'commander';
import {
  changesIn,
  describeMatching,
  describeRowCounts,
  rowChangeKinds,
  type Comparison,
} from '@shared/compare/comparison';
import { AssayError } from '@shared/errors';
import type { Output } from '@shared/procedures';
import { counted, formatCount, formatScore } from '@shared/wording';
import { repeated, splitNames } from './columns';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { importFile, inTemporaryWorkspace } from './one-off';
import { allPages } from './pages';
import { layOut, print, printable, printJson } from './terminal';

interface Options extends ImportOptions {
  key?: string[] | false;
  rows: number;
  json?: boolean;
}

const pageRows = 1000;

function describeComparison(comparison: Comparison): string {
  const { old, new: fresh, rows } = comparison;
  const sizes = Object.entries({ Old: old, New: fresh }).map(
    ([side, { name, countRows, countVariables, profileScore }]) =>
      `${side}: ${name}, ${counted(countRows, 'row')}, ${counted(countVariables, 'column')}${profileScore === null ? '' : `, score ${formatScore(profileScore)}`}`,
  );
  const changes = changesIn(comparison).flatMap(({ sentence, evidence }) =>
    evidence ? [sentence, `  ${evidence}`] : sentence,
  );
  const paragraphs = [
    sizes,
    changes.length > 0 ? changes : ['The columns are the same, and nothing has shifted beyond chance.'],
    [describeRowCounts(rows), describeMatching(comparison)],
  ].map((lines) => `${lines.map(printable).join('\n')}\n`);
  const cells = rows.cells.map(({ column, changed, rewritten }) => [column, ...[changed, rewritten].map(formatCount)]);
  if (cells.length > 0) paragraphs.push(layOut([['Column', 'Changed cells', 'Only rewritten'], ...cells], [1, 2]));
  return paragraphs.join('\n');
}

function withNames({ columns, rows }: Output<'comparisons.rows'>): object[] {
  const named = (cells: string[] | null) =>
    cells && Object.fromEntries(columns.map((name, index) => [name, cells[index]]));
  return rows.map((row) => ({
    ...row,
    old: named(row.old),
    new: named(row.new),
    changed: row.changed.map((at) => columns[at]),
  }));
}

export const compareCommand = withImportOptions(
  new Command('compare')
    .summary('show what changed between two files')
    .description(
      'Example: assay compare march.csv april.csv --key order_id\n\nPrints the changes to columns, the shifts that are beyond chance, and the rows added, removed and changed.',
    )
    .argument('<old>', 'as for profile')
    .argument('<new>', 'as for profile')
    .option('--key <names>', 'the columns that identify a row, with commas between (found unless given)', repeated)
    .option('--no-key', 'compare whole rows')
    .option('--json', 'print the comparison as JSON')
    .option('--rows <count>', 'with --json, how many changed, added and removed rows to list', wholeNumber, 20),
).action((oldFile: string, newFile: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    if (oldFile === '-' && newFile === '-')
      throw new AssayError('invalid_input', 'Only one of the two can come from standard input.');
    const load = async (file: string) => ({ datasetId: await importFile(assay, file, importSettingsOf(options)) });
    const sides = { old: await load(oldFile), new: await load(newFile) };
    const names = (await assay.call('datasets.get', sides.new)).profile.variables.map(({ name }) => name);
    const key = options.key === false ? [] : options.key && splitNames(options.key, names);
    await assay.runJob('comparisons.run', { ...sides, key });
    const found = (await assay.call('comparisons.get', sides))!;
    const comparison = { ...found, old: { ...found.old, name: oldFile }, new: { ...found.new, name: newFile } };
    if (!options.json) return print(describeComparison(comparison));

    const examples: Record<string, object[]> = {};
    for (const kind of rowChangeKinds)
      examples[kind] = await allPages(Math.min(options.rows, found.rows[kind]), pageRows, async (page) =>
        withNames(await assay.call('comparisons.rows', { ...sides, kind, ...page })),
      );
    const withoutIds = ({ datasetId, versionId, ...side }: Comparison['old']) => side;
    await printJson({ ...comparison, old: withoutIds(comparison.old), new: withoutIds(comparison.new), examples });
  }),
);
