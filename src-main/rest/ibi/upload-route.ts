import { z } from 'zod';
import { industries } from '@shared/import/import';
import type { Call } from '@shared/procedures';
import { name } from '@shared/takes';
import { chunkCuts } from '@shared/uploads/procedures';
import { finished } from '@shared/activity/waiting';
import { HttpError } from '../errors';
import { routesUnder, type App } from '../family';
import { envelope } from './envelope';
import { charSet, delimiter, flag, given, optional, quote, word } from './fields';
import { attributesOf } from './jobs';

const route = routesUnder('Datasets');
const label = optional(z.string().max(200));
const querystring = z.object({
  dataset: name,
  charset: optional(charSet),
  hasHeader: optional(flag),
  delimiter: optional(delimiter),
  quoteCharacter: optional(quote),
  sourceType: optional(word(['Internal', 'External'])),
  sourceName: label,
  appName: label,
  industry: optional(word(industries)),
  entity: label,
  pct: optional(z.coerce.number().min(0).max(100)),
  lastChunk: optional(flag),
  chunks: optional(word(chunkCuts)).describe(
    'Whether they are cut between rows, or at any byte. Detected if left out.',
  ),
});

function partOf(lastChunk?: boolean, pct?: number) {
  if (lastChunk === undefined && pct === undefined) return 'whole';
  return (lastChunk ?? pct === 100) ? 'last' : 'more';
}

/** A form, as `curl -F` sends, would be read as a table with its boundaries and headers for rows. */
async function* refusingForms(bytes: AsyncIterable<Buffer>, contentType = '') {
  let boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(contentType)?.[1];
  for await (const piece of bytes) {
    if (boundary && piece.toString('latin1', 0, boundary.length + 2) === `--${boundary}`)
      throw new HttpError(
        415,
        'invalid_input',
        "body: send the file's own bytes, as curl --data-binary does, not a form.",
      );
    boundary = undefined;
    yield piece;
  }
}

async function notesOnChunks(call: Call, datasetId: string) {
  const { notes } = (await call('profiles.get', { datasetId })).import;
  const own = notes.filter(({ kind }) => kind.startsWith('chunks_'));
  return own.length > 0 ? own : undefined;
}

export function upload(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, leaveUnread) => leaveUnread(null));
  // Fastify would refuse a malformed type.
  app.addHook('onRequest', ({ raw }, _reply, next) => {
    raw.headers['content-type'] = 'application/octet-stream';
    next();
  });

  const description =
    "The body is the file's bytes. Chunks share a `dataset` name, and may be cut between rows or at any byte.";
  const options = route(
    'write',
    'Upload a dataset, whole or in chunks',
    { description, querystring },
    { takesFile: true },
  );
  app.post('/valet/upload', options, async ({ call, caller, query, raw }, reply) => {
    const { dataset, charset, hasHeader, delimiter, quoteCharacter, pct, lastChunk, chunks, ...source } = query;
    const part = partOf(lastChunk, pct);
    const headerRows = hasHeader === undefined ? undefined : Number(hasHeader);
    const settings = given({ encoding: charset, headerRows, delimiter, quote: quoteCharacter });
    const started = await app.uploads.append(
      { call, user: caller.name, name: dataset, part, percent: pct, cut: chunks, settings, source: given(source) },
      // The connection must outlast a failure, to be told of it.
      refusingForms(raw.iterator({ destroyOnReturn: false }), raw.headersDistinct['content-type']?.[0]),
    );
    const job = part === 'more' ? started : await finished(call, started);
    const [code, status] = part === 'more' ? [200, 'UPLOAD_STARTED'] : [201, 'UPLOAD_COMPLETE'];
    const notes = part === 'last' ? await notesOnChunks(call, job.datasetId!) : undefined;
    const response = { dataSetId: job.datasetId, status, job: attributesOf(job), notes };
    return reply.code(code).send(envelope({ code, message: job.datasetId!, developerMessage: status, response }));
  });
}
