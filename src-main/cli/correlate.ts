import { extname } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { measureSigns } from '@shared/charts/heat-map';
import { formatCoefficient } from '@shared/charts/text';
import {
  correlationMethods,
  methodLabels,
  type Correlation,
  type CorrelationMethod,
} from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { repeated } from './columns';
import { guardOutputs } from './output-guard';
import { saveChart, withColumns, withRelationOptions, type RelationOptions } from './relations';
import { layOut, print, printable, printJson, tell } from './terminal';

function addMethods(list: string, earlier: CorrelationMethod[] = []): CorrelationMethod[] {
  const added = list
    .split(',')
    .map((name) => correlationMethods.find((method) => method === name.trim().toLowerCase()));
  if (added.includes(undefined)) throw new InvalidArgumentError('It must be pearson, spearman or kendall.');
  return [...earlier, ...(added as CorrelationMethod[])];
}

function describe({ method, count, variables, coefficients, measures }: Correlation): string {
  const lines = coefficients.map((row, a) => [
    variables[a]!,
    ...row.map((value, b) =>
      value === null ? '-' : `${measureSigns[measures[a]![b]!]} ${formatCoefficient(value)}`.trim(),
    ),
  ]);
  const figures = variables.map((_, index) => index + 1);
  return `${methodLabels[method]}, ${counted(count, 'row')}\n${layOut([['', ...variables], ...lines], figures)}`;
}

function notesOn({ count, counts, measures, reasons }: Correlation): string[] {
  const fewest = counts.flat().reduce((a, b) => Math.min(a, b));
  return [
    ...(measures.flat().some((measure) => measure && measureSigns[measure])
      ? ["V is Cramér's V, and η the correlation ratio. Both run from 0 to 1."]
      : []),
    ...(fewest < count
      ? [`Each pair uses the rows that have both values: ${counted(fewest, 'row')} at the least.`]
      : []),
    ...new Set(reasons.flat().filter((reason) => reason !== null)),
  ];
}

/** The file for each method's chart. Where there are several, each has its method in its name. */
function chartPaths(svg?: string, methods: readonly CorrelationMethod[] = correlationMethods) {
  if (!svg) return new Map<CorrelationMethod, string>();
  const stem = svg.slice(0, svg.length - extname(svg).length);
  const several = new Set(methods).size > 1;
  return new Map(methods.map((method) => [method, several ? `${stem}-${method}${extname(svg)}` : svg]));
}

export const correlateCommand = withRelationOptions(
  new Command('correlate')
    .summary('how strongly columns go together')
    .description('Example: assay correlate orders.csv --columns quantity,billed,paid --method spearman')
    .option('--columns <a,b>', 'the columns (default: numbers, dates and categories)', repeated)
    .option('--method <name>', 'pearson, spearman or kendall; may be repeated (default: all three)', addMethods),
).action(async (file: string, options: RelationOptions & { method?: CorrelationMethod[] }, command: Command) => {
  const charts = chartPaths(options.svg, options.method);
  await guardOutputs(command, [...charts.values()]);
  await withColumns(file, options, async (assay, request) => {
    const { datasetId } = request;
    await assay.runJob('relations.correlate', { ...request, methods: options.method });
    const { matrices, countColumnsLeftOut } = (await assay.call('relations.get', { datasetId })).correlations!;
    if (countColumnsLeftOut > 0) tell(`Left out ${counted(countColumnsLeftOut, 'column')}. Choose with --columns.`);
    for (const [method, path] of charts) {
      await saveChart(assay, path, { datasetId, chart: 'correlations', method });
      tell(`Saved ${path}.`);
    }
    if (options.json) return printJson(matrices);
    const notes = notesOn(matrices[0]!).map((note) => `${printable(note)}\n`);
    await print([...matrices.map(describe), notes.join('')].filter(Boolean).join('\n'));
  });
});
