import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createZstdDecompress } from 'node:zlib';
import { isExpected } from '@shared/log';
import type { Source } from './format';
import { checkExpansion, unreadable } from './refusals';
import { DamagedZstd, zstdFrames } from './zstd-frames';

export type Compression = 'gzip' | 'zstd';

export function compressionOf(start: Buffer): Compression | undefined {
  const magic = start.toString('hex', 0, 4);
  if (magic.startsWith('1f8b')) return 'gzip';
  return /^(28b52ffd|5.2a4d18)/.test(magic) ? 'zstd' : undefined;
}

/** Tape tools and some transfers fill a file's last block with zeros. */
async function isPadding(path: string, start: number): Promise<boolean> {
  for await (const piece of createReadStream(path, { start }) as AsyncIterable<Buffer>)
    if (!piece.equals(Buffer.alloc(piece.length))) return false;
  return true;
}

/** Unpacks a file. With `enough`, it may stop once that says so of the first bytes and the number written. */
export async function unpack(
  { path, fileName, session: { signal }, progress }: Source,
  compression: Compression,
  target: string,
  enough?: (start: Buffer, bytes: number) => boolean,
): Promise<void> {
  const { size } = await stat(path);
  const isGzip = compression === 'gzip';
  const damaged = (cause?: unknown) => unreadable(`${fileName} is a damaged or incomplete ${compression} file.`, cause);
  async function* unpacked() {
    let [first, bytes]: [Buffer | undefined, number] = [undefined, 0];
    for await (const range of isGzip ? [{ start: 0, end: Infinity }] : zstdFrames(path, signal)) {
      await using packed = createReadStream(path, { ...range, highWaterMark: 2 ** 18 });
      // A log may have a frame for each line, and a megabyte for each would keep the garbage collector busy.
      const chunkSize = range.end - range.start < 2 ** 12 ? 2 ** 14 : 2 ** 20;
      const unpacker = (isGzip ? createGunzip : createZstdDecompress)({ chunkSize });
      // zlib ends at the first zero after the data, which a pipeline would take for an interruption.
      packed.on('error', (error) => unpacker.destroy(error)).pipe(unpacker);
      for await (const chunk of unpacker as AsyncIterable<Buffer>) {
        // Measured against the input used so far, or a larger bomb would be allowed to fill more of the disk.
        checkExpansion(range.start + unpacker.bytesWritten, (bytes += chunk.length), fileName);
        progress((range.start + packed.bytesRead) / size);
        yield chunk;
        if (enough?.((first ??= chunk), bytes)) return;
      }
      if (isGzip && !(await isPadding(path, unpacker.bytesWritten))) throw damaged();
    }
  }
  try {
    await pipeline(unpacked, createWriteStream(target, { mode: 0o600 }), { signal });
  } catch (error) {
    if (isExpected(error, 'ZSTD_error_frameParameter_windowTooLarge'))
      throw unreadable(`${fileName} needs a zstd window of more than 128 MB, as --long can give. Unpack it first.`);
    const isZlibs = /^Z(STD)?_/.test((error as NodeJS.ErrnoException).code ?? '');
    throw isZlibs || error instanceof DamagedZstd ? damaged(error) : error;
  }
}
