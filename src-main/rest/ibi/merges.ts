import { z } from 'zod';
import { fieldsOf, hasRowResults, type Analysis } from '@shared/checks/analysis';
import { indexesOf } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import type { ExportColumn } from '@shared/export/export';
import { limits } from '@shared/limits';
import type { Call } from '@shared/procedures';
import { name } from '@shared/takes';
import { finished } from '@shared/activity/waiting';
import { tooMany } from '../../procedures/assay';
import { routesUnder, type App } from '../family';
import { sendAs } from './downloads';
import { envelope } from './envelope';
import { charSet, delimiter, flag, ofAnalysis, optional, word } from './fields';
import { analysisNamed } from './jobs';

const route = routesUnder('Analyses');
const columns = z.array(z.object({ columnName: z.string(), alias: optional(z.string()) }));
const fileName = name.regex(/^(?!\.\.?$)[^\p{Cc}\\/]+$/u, 'must be the name of a file, with no folder');
const body = z.object({
  inputs: optional(z.array(z.object({ fileName: z.string(), columns })).max(limits.requestChecks)),
  sourceColumns: optional(columns),
  outputFileName: fileName,
  charSet: optional(charSet),
  delimiter: optional(delimiter),
  quoteMode: optional(word(['ALL', 'MINIMAL'])),
  replaceIfExists: optional(flag),
  replaceifExists: optional(flag),
  guardFormulas: optional(flag),
});
type Body = z.output<typeof body>;
type Named = z.output<typeof columns>[number];

async function columnsOf(
  call: Call,
  { datasetId, versionId, checks }: Analysis,
  sourceColumns: Named[] = [],
  inputs: Body['inputs'] = [],
): Promise<ExportColumn[]> {
  if (inputs.reduce((sum, { columns }) => sum + columns.length, sourceColumns.length) > limits.columns)
    throw tooMany(limits.columns, 'columns');
  const fromRules = inputs.flatMap(({ fileName, columns }, place) => {
    const refuse = (field: string, fault: string, known: string[]) =>
      new AssayError('invalid_input', `inputs.${place}.${field}: ${fault} Choose from: ${known.join(', ') || 'none'}.`);
    const files = checks.filter(hasRowResults);
    const file = files.find((each) => each.fileName.toLowerCase() === fileName.toLowerCase());
    const fileNames = files.map((each) => each.fileName);
    if (!file) throw refuse('fileName', `there is no result file named ${fileName}.`, fileNames);
    return columns.map(({ columnName, alias }): ExportColumn | Named => {
      if (fieldsOf(file).includes(columnName)) return { check: checks.indexOf(file), field: columnName, alias };
      if (file.columns.includes(columnName)) return { columnName, alias };
      throw refuse('columns', `${fileName} has no column named ${columnName}.`, [...file.columns, ...fieldsOf(file)]);
    });
  });
  const chosen = [...sourceColumns, ...fromRules];
  if (chosen.length === 0) throw new AssayError('invalid_input', 'sourceColumns, inputs: name at least one column.');
  const named = chosen.filter((each) => 'columnName' in each);
  const columns = named.map(({ columnName }) => columnName);
  const indexes = indexesOf(await call('profiles.get', { datasetId, versionId }), columns);
  return chosen.map((each) =>
    'columnName' in each ? { column: indexes[named.indexOf(each)]!, alias: each.alias } : each,
  );
}

export function merges(app: App): void {
  const merge = route('write', 'Merge source and result columns into a CSV file', { params: ofAnalysis, body });
  app.post('/valet/analyze/:analysisId/merge', merge, async ({ call, params, body }) => {
    const { inputs, sourceColumns, outputFileName: name, replaceIfExists, replaceifExists, ...options } = body;
    const { analysis } = await analysisNamed(call, params.analysisId);
    const job = await call('exports.attach', {
      analysisId: analysis.id,
      name,
      columns: await columnsOf(call, analysis, sourceColumns, inputs),
      options: { ...options, format: 'csv' },
      replaceIfExists: replaceIfExists ?? replaceifExists,
    });
    await finished(call, job);
    return envelope({ responsetype: 'java.lang.string', response: name });
  });

  const download = route('read', 'Download a merged file', { params: ofAnalysis.extend({ fileName }) });
  app.get(
    '/valet/analyze/:analysisId/result/:fileName/export',
    download,
    async ({ call, params: { analysisId, fileName } }, reply) => {
      const { analysis } = await analysisNamed(call, analysisId);
      const send = sendAs(reply, fileName, 'text/csv');
      await call('exports.send', { analysisId: analysis.id, name: fileName, send });
      return reply;
    },
  );
}
