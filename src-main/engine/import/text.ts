import { isAscii, isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { AssayError } from '@shared/errors';
import type { Source } from './format';

const chunkBytes = 2 ** 19;

export async function* byteChunks({ path, session, progress }: Source, end = Infinity): AsyncGenerator<Buffer> {
  const { size } = await stat(path);
  const stream = createReadStream(path, { highWaterMark: chunkBytes, signal: session.signal, end });
  let read = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    yield chunk;
    progress((read += chunk.length) / size);
  }
}

export async function readBytes(path: string, position: number, length: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** The lines around the first byte that is not plain ASCII, since plain ASCII says nothing of an encoding. */
async function tellingPart(source: Source): Promise<Buffer> {
  let position = 0;
  for await (const chunk of byteChunks(
    { ...source, progress: () => {} },
    source.rowLimit ? 8 * chunkBytes : Infinity,
  )) {
    if (position === 0 && chunk.subarray(0, 4).includes(0)) return chunk.subarray(0, 16_384);
    if (!isAscii(chunk)) {
      const part = await readBytes(
        source.path,
        Math.max(0, position + chunk.findIndex((byte) => byte > 127) - 1024),
        16_384,
      );
      // Cut before the start of a character.
      return part.length < 16_384
        ? part
        : part.subarray(
            0,
            part.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0),
          );
    }
    position += chunk.length;
  }
  return Buffer.alloc(0);
}

export async function detectEncoding(source: Source): Promise<string> {
  const part = await tellingPart(source);
  if (isUtf8(part) && !part.subarray(0, 4).includes(0)) return 'UTF-8';
  const { analyse } = await import('chardet');
  // On a few accented letters chardet's lesser guesses are close to chance, and ISO-8859-1 is by far the likeliest.
  return analyse(part).find(({ confidence }) => confidence > 50)?.name ?? 'ISO-8859-1';
}

export async function* textChunks(source: Source, encoding: string): AsyncGenerator<string> {
  const { default: iconv } = await import('iconv-lite');
  // As in browsers: files that claim ISO-8859-1 use its control codes for the euro sign and curly quotes.
  const codec = /^(iso-?8859-?1|latin-?1)$/i.test(encoding) ? 'windows-1252' : encoding;
  if (!iconv.encodingExists(codec))
    throw new AssayError('invalid_input', `"${encoding}" is not an encoding that Assay knows.`);
  const decoder = iconv.getDecoder(codec);
  for await (const chunk of byteChunks(source)) yield decoder.write(chunk);
  yield decoder.end() ?? '';
}
