import type { FastifyInstance, FastifyRequest } from 'fastify';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { rethrowUnless } from '@shared/log';
import { formatCount } from '@shared/wording';
import { tooMany } from '../procedures/assay';

/** The parser that forgives trailing commas is many times slower, so a longer text must be strict JSON. */
const mostForgiven = 2 ** 20;

const charSetsByMark: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

function textOf(bytes: Buffer, contentType = ''): string {
  const named = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  const charSet = charSetsByMark[bytes.toString('hex', 0, 2)] ?? named ?? 'UTF-8';
  try {
    return new TextDecoder(charSet, { fatal: true }).decode(bytes);
  } catch (error) {
    rethrowUnless(error, 'ERR_ENCODING_INVALID_ENCODED_DATA', 'ERR_ENCODING_NOT_SUPPORTED');
    throw new AssayError('invalid_input', `body: it is not ${charSet} text. Name its charset in Content-Type.`);
  }
}

export const tooManyValues = (): AssayError =>
  tooMany(limits.requestRecords, `records, and ${formatCount(limits.requestValues)} values`);

/** A level of a pipeline's schema, or of a condition, takes two of JSON's. */
const deepest = 2 * limits.nesting + 16;
const [quote, backslash, comma, openList, openObject, closeList, closeObject] = Buffer.from('"\\,[{]}');

/** Parsing cannot be interrupted, and 64 MB of empty objects would take gigabytes. So the values are counted first. */
function checkSize(json: string): void {
  /** How many items each list or object around the present one has so far. */
  const outer: number[] = [];
  let [values, items, inString, fieldStart] = [0, 0, false, 0];
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === quote) inString = !inString;
    else if (inString) at += Number(code === backslash);
    else if (code === closeList || code === closeObject) items = outer.pop() ?? 0;
    else if (code === comma || code === openList || code === openObject) {
      if (code !== comma && outer.push(items) > deepest) {
        const field = /^\s*"(\w+)"\s*:/.exec(json.slice(fieldStart, fieldStart + 200))?.[1] ?? 'body';
        throw new AssayError('invalid_input', `${field}: may be nested at most ${limits.nesting} levels deep`);
      }
      if (outer.length === 1) fieldStart = at + 1;
      items = code === comma ? items + 1 : 1;
      if (++values > limits.requestValues || items > limits.requestRecords) throw tooManyValues();
    }
  }
}

/** JSON as people write it, with trailing commas. */
export function parseJson(text: string): unknown {
  checkSize(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length > mostForgiven)
      throw new AssayError('invalid_input', `body: it is not JSON (${(error as Error).message}).`);
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (!errors[0]) return value;
    const fault = `${printParseErrorCode(errors[0].error)} at character ${errors[0].offset + 1}`;
    throw new AssayError('invalid_input', `body: it is not JSON (${fault}).`);
  }
}

/** Has a plugin's routes read each body with `read`, whatever its content type. An empty body is none. */
export function readBodies(app: FastifyInstance, read: (text: string) => unknown = parseJson): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, ({ headers }: FastifyRequest, bytes: Buffer) =>
    Promise.try(() => (bytes.length > 0 ? read(textOf(bytes, headers['content-type'])) : undefined)),
  );
}

/** For `z.preprocess`. Generated clients send null for each field that they leave out. */
export const withoutNulls = (given: unknown): unknown =>
  typeof given === 'object' && given !== null && !Array.isArray(given)
    ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
    : given;
