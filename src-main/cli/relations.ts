import { Option, type Command } from 'commander';
import type { Input } from '@shared/procedures';
import type { RowChoice } from '@shared/relations/relations';
import type { Assay } from '../procedures/assay';
import { columnIndexes } from './columns';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { importFile, inTemporaryWorkspace } from './one-off';

export interface RelationOptions extends ImportOptions, RowChoice {
  json?: boolean;
  columns?: string[];
  svg?: string;
}

/** Adds what `correlate` and `cluster` have in common. */
export const withRelationOptions = (command: Command): Command =>
  withImportOptions(
    command
      .argument('<file>', 'as for profile')
      .option('--count <rows>', 'use only this many rows (default: all)', wholeNumber)
      .addOption(new Option('--sampling <end>', 'where those rows are').choices(['head', 'tail']).default('head'))
      .option('--svg <out>', 'save the chart')
      .option('--json', 'print the result as JSON'),
  );

/** Imports a file, of which only the columns asked for are profiled, and gives `work` the start of its request. */
export function withColumns(
  file: string,
  options: RelationOptions,
  work: (assay: Assay, request: RowChoice & { datasetId: string; columns?: number[] }) => Promise<void>,
): Promise<void> {
  const { columns: lists, count, sampling } = options;
  let columns: number[] | undefined;
  const keepColumns = async (names: string[]) => {
    const asked = await columnIndexes(lists!, names);
    const kept = [...new Set(asked)];
    columns = asked.map((index) => kept.indexOf(index));
    return kept;
  };
  return inTemporaryWorkspace(async (assay) => {
    const datasetId = await importFile(assay, file, importSettingsOf(options));
    await work(assay, { datasetId, columns, count, sampling });
  }, lists && keepColumns);
}

export async function saveChart(assay: Assay, path: string, chart: Input<'relations.svg'>): Promise<void> {
  const content = await assay.call('relations.svg', chart);
  await assay.call('exports.picture', {
    datasetId: chart.datasetId,
    format: 'svg',
    content,
    path,
    replaceIfExists: true,
  });
}
