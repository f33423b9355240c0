import type { Analysis } from '@shared/checks/analysis';
import type { FileKind } from '@shared/bridge';
import type { Dataset } from '@shared/datasets/dataset';
import type { FileOptions } from '@shared/export/export';
import type { Job } from '@shared/activity/job';
import type { ParsedInput } from '@shared/procedures';
import { counted } from '@shared/wording';
import { saveFile, type Target } from '../files';
import { describeRecipe, recipeFiles } from '../recipes/actions';
import { completion } from '../state/jobs';
import { call } from '../transport';

export const formats: Record<FileOptions['format'], FileKind> = {
  csv: { name: 'CSV', extensions: ['csv'] },
  xlsx: { name: 'Excel', extensions: ['xlsx'] },
  parquet: { name: 'Parquet', extensions: ['parquet'] },
};

function saveJob(
  name: string,
  kind: FileKind,
  start: (target: Target) => Promise<Job>,
  holds: (rows: number) => string,
) {
  saveFile(name, kind, async (target) => {
    const { countRows = 0, countGuarded } = (await completion(await start(target))).result;
    const note = countGuarded
      ? `An apostrophe guards ${counted(countGuarded, 'cell')} that a spreadsheet would run as a formula.`
      : undefined;
    return { holds: holds(countRows), note };
  });
}

export const saveTable = ({ name }: Dataset, table: Omit<ParsedInput<'exports.table'>, keyof Target>): void =>
  saveJob(
    `${name} export`,
    formats[table.options.format],
    (target) => call('exports.table', { ...table, ...target }),
    (rows) => counted(rows, 'row'),
  );

export const saveFailures = ({ name }: Dataset, { id }: Analysis, options: FileOptions, check?: number): void =>
  saveJob(
    `${name} failing rows`,
    formats[options.format],
    (target) => call('exports.failing', { analysisIds: [id], check, options, ...target }),
    (rows) => counted(rows, 'failure'),
  );

export const saveArchive = ({ name }: Dataset, { id }: Analysis): void =>
  saveJob(
    `${name} results`,
    { name: 'Zip archive', extensions: ['zip'] },
    (target) => call('exports.archive', { analysisId: id, ...target }),
    () => 'the input, profile and results',
  );

export const saveRecipe = ({ id, name }: Dataset): void =>
  saveFile(`${name} recipe`, recipeFiles, async ({ path }) => {
    return { holds: `a recipe of ${describeRecipe(await call('recipes.save', { datasetId: id, path }))}` };
  });

export type ReportFormat = ParsedInput<'reports.save'>['format'];

export const saveReport = (
  { id, name }: Dataset,
  choices: { format: ReportFormat; showPersonalData: boolean; alsoMask: number[] },
): void =>
  saveJob(
    `${name} report`,
    { name: choices.format.toUpperCase(), extensions: [choices.format] },
    (target) => call('reports.save', { datasetId: id, ...choices, ...target }),
    () => 'the report',
  );
