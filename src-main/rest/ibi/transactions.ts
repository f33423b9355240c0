import Papa from 'papaparse';
import { z } from 'zod';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { bySlice } from '../../procedures/assay';
import { parseJson, readBodies, tooManyValues } from '../bodies';
import { routesUnder, type App } from '../family';
import { envelope } from './envelope';
import { count, optional } from './fields';

const route = routesUnder('Analyses');

const hasNumber = (record: unknown) => Object.values(record ?? {}).some((value) => typeof value === 'number');

function quotingNumbers(json: string): string {
  let inString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' ? token : `"${token}"`;
  });
}

function jsonRecords(text: string): Record<string, unknown>[] {
  const listOf = (json: unknown) => (Array.isArray(json) ? json : [json]) as Record<string, unknown>[];
  const records = listOf(parseJson(text));
  if (!records.some(hasNumber)) return records;
  // A double would lose the last digits of a card number, so numbers are read as they were written.
  return listOf(parseJson(quotingNumbers(text)));
}

/** Counted before they are parsed, and generously, since a comma may be within quotes. */
function checkCellCount(csv: string): void {
  const marks = /[,\n]|\r\n?|""/g;
  for (let count = 0; marks.test(csv); count++) if (count > 2 * limits.requestValues) throw tooManyValues();
}

function csvRecords(text: string): string[][] {
  checkCellCount(text);
  // Papa Parse takes one kind of line end.
  const lines = text.replace(/(?<=^|[,\r\n])"[^"]*(?:""[^"]*)*"|\r\n?/g, (token) =>
    token.startsWith('"') ? token : '\n',
  );
  const { data, errors } = Papa.parse<string[]>(lines, { delimiter: ',', newline: '\n' });
  if (errors[0]) throw new AssayError('invalid_input', `Record ${errors[0].row! + 1}: ${errors[0].message}.`);
  if (lines.endsWith('\n')) data.pop();
  // Where a record has one value, a blank line is a record whose value is missing.
  return data.some((row) => row.length > 1) ? data.filter((row) => row.length > 1 || row[0] !== '') : data;
}

/** The answer as JSON. It can be several times the size of the request, so it is written a slice at a time. */
async function answerOf(columns: string[], rows: string[][], form: 'json' | 'csv'): Promise<string> {
  const named = (row: string[]) => Object.fromEntries(columns.map((name, place) => [name, row[place]]));
  const inside = (value: unknown) => [JSON.stringify(value).slice(1, -1)];
  const response =
    form === 'json'
      ? `[${(await bySlice(rows, (slice) => inside(slice.map(named)))).join()}]`
      : `"${(await bySlice(rows, (slice) => inside(Papa.unparse(slice, { newline: '\n' })))).join('\\n')}"`;
  const [before, after] = JSON.stringify(envelope({ responsetype: 'java.lang.String', response: [] })).split('[]');
  return `${before}${response}${after}`;
}

export function transactions(app: App): void {
  readBodies(app, (text) => text);
  const judging = route('write', 'Run one rule on records, and store only their counts', {
    querystring: z.object({ ruleId: z.string().min(1) }),
    consumes: ['text/csv', 'text/plain'],
    body: z.string('send the records').describe('CSV without a header, or a JSON array of objects by input name.'),
  });
  const options = { ...judging, bodyLimit: limits.transactionBytes };
  app.post('/cleanseRecords', options, async ({ call, query, headers, body }, reply) => {
    const isJson = /^\s*(\{\s*"|\[\s*[{\]])/.test(body) && !headers['content-type']?.includes('csv');
    const declared = headers['content-type']?.includes('json') && /^\s*[[{]/.test(body);
    const records = isJson || declared ? jsonRecords(body) : undefined;
    const { columns, rows } = await call('records.judge', { rule: query.ruleId, rows: records ?? csvRecords(body) });
    const answer = await answerOf(columns, rows, records ? 'json' : 'csv');
    return reply.type('application/json; charset=utf-8').send(answer);
  });

  const querystring = z.object({ limit: optional(count), offset: optional(z.coerce.number().int().min(0)) });
  const counts = route('read', 'The counts of transactions, newest first', { querystring });
  app.get('/watchdog_dqstats_trans_dtl', counts, async ({ call, query }) =>
    envelope({ response: await call('records.counts', query) }),
  );
}
