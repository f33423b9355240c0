import { Command, Option } from 'commander';
import { delimiters, type ImportReport } from '@shared/import/import';
import {
  dateOrders,
  isAssumed,
  semanticTypes,
  type ColumnSettings,
  type Profile,
  type Scalar,
  type Variable,
} from '@shared/columns/profile';
import { counted, formatCount, formatScore, formatShare } from '@shared/wording';
import { importSettingsOf, wholeNumber, withImportOptions, type ImportOptions } from './import-options';
import { describeNotes } from './notes';
import { importQuietly, inTemporaryWorkspace } from './one-off';
import { layOut, print, printable, printJson } from './terminal';

type Answers = Pick<ColumnSettings, 'dateOrder' | 'decimalMark' | 'lastYear'>;

interface Options extends ImportOptions, Answers {
  json?: boolean;
  importReport?: string;
}

const shown = (value: Scalar | null) => (value === null ? '' : String(value));
const rounded = (value: number | null) =>
  value === null ? '' : String(Math.abs(value) >= 1e6 ? Number(value.toFixed(1)) : Number(value.toPrecision(7)));

function describeReading({ format, gzip, zstd, encoding, delimiter, sheet }: ImportReport): string {
  const mark = delimiter && `${delimiters[delimiter as keyof typeof delimiters]?.toLowerCase() ?? delimiter}-delimited`;
  return [gzip && 'gzip', zstd && 'zstd', mark ?? format, encoding, sheet && `sheet ${sheet}`]
    .filter(Boolean)
    .join(', ');
}

function describeProfile(profile: Profile): string {
  const { countRows, countMissing, countDuplicateRows, profileScore } = profile;
  const share = (count: number, percent: number | null) =>
    `${formatCount(count)}${count > 0 && percent !== null ? ` (${formatShare(percent / 100)})` : ''}`;
  const summary = [
    printable(
      `${profile.inputDataSetName}: ${counted(countRows, 'row')}, ${counted(profile.countVariables, 'column')} (${describeReading(profile.import)})`,
    ),
    `Score ${profileScore === null ? 'none' : formatScore(profileScore)}. Missing cells ${share(countMissing, profile.pctMissing)}, ` +
      `mismatched cells ${formatCount(profile.countMismatched)}, duplicate rows ${share(countDuplicateRows, profile.pctDuplicateRows)}.`,
  ];
  const columns = profile.variables.map((variable) => [
    variable.name,
    variable.type,
    ...[variable.countMissing, variable.countMismatched, variable.countDistinct].map(formatCount),
    shown(variable.min),
    shown(variable.max),
    rounded(variable.mean),
    rounded(variable.stdDev),
    variable.semanticType ? semanticTypes[variable.semanticType].label : '',
  ]);
  const header = ['Column', 'Type', 'Missing', 'Mismatched', 'Distinct', 'Min', 'Max', 'Mean', 'Std dev', 'Holds'];
  const notes = describeNotes(profile.import);
  return `${summary.join('\n')}\n\n${layOut([header, ...columns], [2, 3, 4, 7, 8], 24)}${notes.length > 0 ? `\n${notes.join('\n')}\n` : ''}`;
}

/** Those of the options given that a column leaves open. */
function answersFor(variable: Variable, { dateOrder, decimalMark, lastYear }: Answers): Answers {
  const asksOrder = variable.question?.choices.some(({ settings }) => 'dateOrder' in settings);
  return {
    ...(dateOrder && asksOrder && { dateOrder }),
    ...(decimalMark && isAssumed(variable, 'decimalMark') && { decimalMark }),
    ...(lastYear !== undefined && variable.reading.doubtfulYears && { lastYear }),
  };
}

export const profileCommand = withImportOptions(
  new Command('profile')
    .summary('exact statistics for every column of a file')
    .description('Example: assay profile orders.csv --json\n\nPrints exact statistics for every column of a file.')
    .argument('<file>', 'delimited text, xlsx, Parquet, JSON or JSON Lines, plain, gzip or zstd; - for standard input')
    .option('--json', 'print the whole profile as JSON')
    .option('--import-report <out>', 'write every skipped or repaired line to a CSV file')
    .addOption(
      new Option('--date-order <order>', 'for columns whose dates leave it open').choices(Object.keys(dateOrders)),
    )
    .option(
      '--last-year <year>',
      'the latest year that two digits can mean, for columns that leave it open',
      wholeNumber,
    )
    .addOption(new Option('--decimal-mark <mark>', 'for columns whose numbers leave it open').choices(['.', ','])),
).action((file: string, options: Options) =>
  inTemporaryWorkspace(async (assay) => {
    const datasetId = await importQuietly(assay, file, importSettingsOf(options));
    const current = async () => (await assay.call('datasets.get', { datasetId })).profile;
    const { importReport } = options;
    const columns = (await current()).variables
      .map((variable) => ({ name: variable.name, settings: answersFor(variable, options) }))
      .filter(({ settings }) => Object.keys(settings).length > 0);
    if (columns.length > 0) await assay.runJob('columns.configure', { datasetId, columns });
    if (importReport) await assay.runJob('imports.saveReport', { datasetId, path: importReport });
    const profile = await current();
    await (options.json ? printJson(profile) : print(describeProfile(profile)));
  }),
);
