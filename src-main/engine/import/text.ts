import { isAscii, isUtf8 } from 'node:buffer';
import { open } from 'node:fs/promises';
import { AssayError } from '@shared/errors';
import type { Source } from './format';

const chunkBytes = 2 ** 20;
/** Strings this small are made and freed without asking the operating system for memory. */
const pieceBytes = 2 ** 16;

/** A file in small pieces, cut after a line where possible. Each is overwritten once the next is asked for. */
export async function* bytePieces({ path, session, progress }: Source): AsyncGenerator<Buffer> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const buffer = Buffer.allocUnsafe(Math.min(chunkBytes, size + 1));
    for (let position = 0; ;) {
      session.signal?.throwIfAborted();
      const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
      if (bytesRead === 0) return;
      for (let start = 0; start < bytesRead;) {
        const piece = buffer.subarray(start, Math.min(bytesRead, start + pieceBytes));
        const length = piece.lastIndexOf(10) + 1 || piece.length;
        yield piece.subarray(0, length);
        start += length;
      }
      progress((position += bytesRead) / size);
    }
  } finally {
    await file.close();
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
  for await (const piece of bytePieces({ ...source, progress: () => {} })) {
    const wide = position === 0 && piece.subarray(0, 4).includes(0);
    if (wide || !isAscii(piece)) {
      const first = wide ? 0 : position + piece.findIndex((byte) => byte > 127);
      const part = await readBytes(source.path, Math.max(0, first - 1024), 16_384);
      // Cut before the start of a character.
      return part.length < 16_384
        ? part
        : part.subarray(
            0,
            part.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0),
          );
    }
    position += piece.length;
    if (source.rowLimit && position > 8 * chunkBytes) break;
  }
  return Buffer.alloc(0);
}

export const detectEncoding = async (source: Source): Promise<string> => encodingOf(await tellingPart(source));

export async function encodingOf(part: Buffer): Promise<string> {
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
  // Copied, since a decoder may hold on to the end of a piece.
  for await (const piece of bytePieces(source)) yield decoder.write(Buffer.from(piece));
  yield decoder.end() ?? '';
}
