import type { FastifyInstance } from 'fastify';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { AssayError } from '@shared/errors';

const charSetsByMark: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

export function textOf(bytes: Buffer, contentType = ''): string {
  const named = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  const charSet = charSetsByMark[bytes.toString('hex', 0, 2)] ?? named ?? 'UTF-8';
  try {
    return new TextDecoder(charSet, { fatal: true }).decode(bytes);
  } catch {
    throw new AssayError('invalid_input', `body: it is not ${charSet} text. Name its charset in Content-Type.`);
  }
}

/** JSON as people write it, with trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    let value: unknown;
    try {
      value = parse(text, errors, { allowTrailingComma: true });
    } catch {
      throw new AssayError('invalid_input', 'body: it is nested too deeply.');
    }
    if (!errors[0]) return value;
    const fault = `${printParseErrorCode(errors[0].error)} at character ${errors[0].offset + 1}`;
    throw new AssayError('invalid_input', `body: it is not JSON (${fault}).`);
  }
}

/** Has a plugin's routes read each body with `read`, whatever its content type. An empty body is none. */
export function readBodies(app: FastifyInstance, read: (text: string) => unknown = parseJson): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (request, bytes, done) => {
    let body: unknown;
    try {
      body = bytes.length > 0 ? read(textOf(bytes, request.headers['content-type'])) : undefined;
    } catch (error) {
      return done(error as Error);
    }
    done(null, body);
  });
}

/** For `z.preprocess`. Generated clients send null for each field that they leave out. */
export const withoutNulls = (given: unknown): unknown =>
  typeof given === 'object' && given !== null && !Array.isArray(given)
    ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
    : given;
