import { Command } from 'commander';
import type { Finding } from '@shared/problems/problems';
import { counted } from '@shared/wording';
import { importSettingsOf, withImportOptions, type ImportOptions } from './import-options';
import { importFile, inTemporaryWorkspace } from './one-off';
import { print, printable, printJsonWithList } from './terminal';

const examplesShown = 3;
const cellsAtOnce = 10_000;

function describeFinding({ title, suspects }: Finding): string {
  const shown = (text: string) => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
  const examples = suspects
    .slice(0, examplesShown)
    .map(
      ({ text, suggestion, reason }) =>
        `  ${shown(text)}${suggestion === null ? '' : ` → ${shown(suggestion)}`}: ${reason}`,
    );
  return `${[title, ...examples].map(printable).join('\n')}\n\n`;
}

export const problemsCommand = withImportOptions(
  new Command('problems')
    .summary('find cells that look wrong, with no rules')
    .description(
      'Example: assay problems orders.csv\n\nPrints what looks wrong, with the reason and, where the evidence gives one, the right value.',
    )
    .argument('<file>', 'as for profile')
    .option('--json', 'print {findings, cells} as JSON, with every suspect cell'),
).action((file: string, options: ImportOptions & { json?: boolean }) =>
  inTemporaryWorkspace(async (assay) => {
    const datasetId = await importFile(assay, file, importSettingsOf(options));
    await assay.runJob('problems.find', { datasetId });
    const { findings } = (await assay.call('problems.get', { datasetId }))!;
    if (!options.json) {
      const cells = findings.reduce((sum, { countCells }) => sum + countCells, 0);
      return print(
        `${findings.map(describeFinding).join('')}${counted(findings.length, 'finding')}, in ${counted(cells, 'cell')}.\n`,
      );
    }
    async function* batches() {
      for (const { id } of findings) {
        const cells = await assay.call('problems.cells', { datasetId, findingId: id });
        for (let start = 0; start < cells.length; start += cellsAtOnce) yield cells.slice(start, start + cellsAtOnce);
      }
    }
    await printJsonWithList({ findings }, 'cells', batches());
  }),
);
