import { resolve } from 'node:path';
import { Command } from 'commander';
import type { RecipeReport } from '@shared/checks/analysis';
import { AssayError } from '@shared/errors';
import { exitStatusOf, labelOf } from '@shared/checks/verdict';
import { counted, formatScore } from '@shared/wording';
import { fileOptionsOf, withFileOptions, type OutputOptions } from './file-options';
import { withImportOptions, type ImportOptions } from './import-options';
import { inTemporaryWorkspace } from './one-off';
import { importByRecipe, tablesAt } from './recipe';
import { print, printable, printJson, tell } from './terminal';

interface Options extends ImportOptions, OutputOptions {
  recipe: string;
  failing?: string;
  json?: boolean;
}

function describeReport({ verdict, checks, analyses, dqScore, qualityScore }: RecipeReport): string {
  const lines = checks.map(({ status, severity, dataset, title, message }) => {
    const word = status === 'failed' && severity === 'warning' ? 'warning' : status;
    return printable(
      `${(status === 'passed' ? word : word.toUpperCase()).padEnd(8)} ${analyses.length > 1 ? `${dataset}: ` : ''}${title}. ${message}`,
    );
  });
  const tally = ['passed', 'failed', 'skipped', 'error'].flatMap((wanted) => {
    const count = checks.filter(({ status }) => status === wanted).length;
    return count > 0 ? [`${count} ${wanted === 'error' ? 'could not be computed' : wanted}`] : [];
  });
  const scores = `DQ score ${dqScore === null ? 'none' : formatScore(dqScore)}, quality score ${qualityScore ?? 'none'}.`;
  const lead = printable(`${labelOf(verdict)}. ${verdict.reason}`);
  return `${lead}\n\n${lines.join('\n')}\n\n${counted(checks.length, 'check')}: ${tally.join(', ')}. ${scores}\n`;
}

export const checkCommand = withFileOptions(
  withImportOptions(
    new Command('check')
      .summary("run a recipe's checks")
      .description(
        "Example: assay check orders.csv --recipe orders.yaml --failing failing.csv\n\nRuns a recipe's steps, and then its checks. The exit status is 1 if a check of severity error fails, and otherwise 2 if the data was not all checked: lines were unreadable, a table was empty, a step did not fit, a check could not run, or every check was skipped.",
      )
      .argument('<path>', 'a file as for profile, or a folder of related tables')
      .requiredOption('--recipe <file>', 'the recipe, in YAML or JSON')
      .option('--failing <out>', 'write every failing row, with its check and reason, to a CSV, xlsx or Parquet file')
      .option('--json', 'print the verdict, the scores and each check as JSON'),
  ),
).action((path: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const recipe = await assay.call('recipes.read', { path: options.recipe });
    if (recipe.checks.length === 0) throw new AssayError('invalid_input', `${options.recipe} has no checks.`);
    const isOwn = (file: string) =>
      [options.recipe, options.failing].some((own) => own && resolve(own) === resolve(file));
    const files = await tablesAt(path, isOwn);
    const byName = files[0] !== path;
    const datasetIds = (await importByRecipe(assay, files, recipe, options, { judges: true, byName })).map(
      (each) => each.datasetId,
    );
    const { analyses, ...report } = await assay.call('recipes.check', { datasetIds, recipe, byName });

    if (options.failing && analyses.length > 0) {
      const target = { path: options.failing, replaceIfExists: true, options: fileOptionsOf(options, options.failing) };
      const { result } = await assay.runJob('exports.failing', {
        analysisIds: analyses.map(({ id }) => id),
        ...target,
      });
      if (result.countGuarded)
        tell(`Guarded ${counted(result.countGuarded, 'cell')} that a spreadsheet would run as a formula.`);
    }
    process.exitCode = exitStatusOf(report.verdict);
    await (options.json ? printJson(report) : print(describeReport({ ...report, analyses })));
  }),
);
