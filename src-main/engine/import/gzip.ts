import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type { Source } from './format';
import { checkExpansion, unreadable } from './refusals';

export const isGzip = (start: Buffer): boolean => start[0] === 0x1f && start[1] === 0x8b;

/** Tape tools and some transfers fill a file's last block with zeros. */
async function isPadding(path: string, start: number): Promise<boolean> {
  for await (const piece of createReadStream(path, { start }) as AsyncIterable<Buffer>)
    if (!piece.equals(Buffer.alloc(piece.length))) return false;
  return true;
}

/** Unpacks a file. With `enough`, it may stop once that says so of the first bytes and the number written. */
export async function gunzip(
  source: Source,
  target: string,
  enough?: (start: Buffer, bytes: number) => boolean,
): Promise<void> {
  const { size } = await stat(source.path);
  const packed = createReadStream(source.path, { highWaterMark: 2 ** 18 });
  const unpacker = createGunzip({ chunkSize: 2 ** 20 });
  const damaged = (cause?: unknown) => unreadable(`${source.fileName} is a damaged or incomplete gzip file.`, cause);
  const stop = new Error('enough');
  async function* measured(chunks: AsyncIterable<Buffer>) {
    let [start, bytes]: [Buffer | undefined, number] = [undefined, 0];
    for await (const chunk of chunks) {
      // Measured against the input used so far, or a larger bomb would be allowed to fill more of the disk.
      checkExpansion(unpacker.bytesWritten, (bytes += chunk.length), source.fileName);
      source.progress(packed.bytesRead / size);
      yield chunk;
      if (enough?.((start ??= chunk), bytes)) throw stop;
    }
  }
  try {
    // zlib ends at the first zero after the data, which a pipeline of all four would take for an interruption.
    packed.on('error', (error) => unpacker.destroy(error)).pipe(unpacker);
    await pipeline(measured(unpacker), createWriteStream(target, { mode: 0o600 }), { signal: source.session.signal });
  } catch (error) {
    if (error === stop) return;
    if ((error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw damaged(error);
    throw error;
  } finally {
    packed.destroy();
  }
  if (!(await isPadding(source.path, unpacker.bytesWritten))) throw damaged();
}
