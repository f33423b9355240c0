import { isAscii, isUtf8 } from 'node:buffer';
import { open } from 'node:fs/promises';
import type { Source } from './format';

const chunkBytes = 2 ** 20;
/** Strings this small are made and freed without asking the operating system for memory. */
const pieceBytes = 2 ** 16;
const sampleBytes = 2 ** 14;

/** A file in small pieces, cut after a line where possible. Each is overwritten once the next is asked for. */
export async function* bytePieces({ path, session, progress }: Source): AsyncGenerator<Buffer> {
  await using file = await open(path);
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
}

export async function readBytes(path: string, position: number, length: number): Promise<Buffer> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** The first lines that are not plain ASCII, since plain ASCII says nothing of an encoding. */
async function nonAsciiLines(source: Source): Promise<Buffer> {
  let [lines, position] = ['', 0];
  for await (const piece of bytePieces({ ...source, progress: () => {} })) {
    const all = isAscii(piece) ? [] : piece.toString('latin1').split(/(?<=[\r\n])/);
    lines += all.filter((line) => /[\0\x80-\xff]/.test(line)).join('');
    position += piece.length;
    if (lines.length >= sampleBytes || (source.rowLimit && position > 8 * chunkBytes)) break;
  }
  const start = Math.max(0, lines.search(/[\x80-\xff]/) - 1024);
  return Buffer.from(lines.slice(start, start + sampleBytes), 'latin1');
}

export async function encodingOf(bytes: Buffer): Promise<string> {
  if (isUtf8(bytes)) return 'UTF-8';
  const guesses = (await import('chardet')).analyse(bytes);
  // Its lesser guesses are close to chance, and take £ amounts for Japanese. But 25 for UTF-8 means a few stray bytes.
  const likely = guesses.find(({ name, confidence }) => name === 'UTF-8' && confidence >= 25);
  return (likely ?? guesses.find(({ confidence }) => confidence > 50))?.name ?? 'ISO-8859-1';
}

/** The encoding to read a file in: the one given, or else the one detected. One that may be wrong is noted. */
export async function detectEncoding(source: Source): Promise<string> {
  const { encoding: given } = source.settings;
  if (given !== undefined && /^utf/i.test(given)) return given;
  const sample = await nonAsciiLines(source);
  const detected = await encodingOf(sample);
  const isUnicode = detected.startsWith('UTF');
  if (given === undefined ? !isUnicode : isUnicode && sample.length > 0) {
    const { noteEncoding } = await import('./encoding-note');
    noteEncoding(source.notes, sample, given ?? detected, isUnicode ? detected : undefined);
  }
  return given ?? detected;
}

export async function* textChunks(source: Source, encoding: string): AsyncGenerator<string> {
  const decoder = (await import('./decoder')).decoderFor(encoding);
  // Copied, since a decoder may hold on to the end of a piece.
  for await (const piece of bytePieces(source)) yield decoder.write(Buffer.from(piece));
  yield decoder.end() ?? '';
}
