import { open } from 'node:fs/promises';

export class DamagedZstd extends Error {}

/**
 * The bytes of each frame of a zstd file, by the headers of RFC 8878. The window's Node 24 stops after one frame, and
 * takes a frame that is cut short for a whole one, so rows would be lost without a word.
 */
export async function* zstdFrames(path: string, signal?: AbortSignal): AsyncGenerator<{ start: number; end: number }> {
  await using file = await open(path);
  const { size } = await file.stat();
  let position = 0;
  const take = async (length: number) => {
    signal?.throwIfAborted();
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
    if (bytesRead < length) throw new DamagedZstd();
    position += length;
    return buffer.readUIntLE(0, length);
  };
  const skip = (length: number) => {
    if ((position += length) > size) throw new DamagedZstd();
  };
  while (position < size) {
    const [start, magic] = [position, await take(4)];
    // A skippable frame holds a tool's own notes.
    if (magic >>> 4 === 0x184d2a5) {
      skip(await take(4));
      continue;
    }
    if (magic !== 0xfd2fb528) throw new DamagedZstd();
    const flags = await take(1);
    const [isOneSegment, hasChecksum] = [(flags >> 5) & 1, (flags >> 2) & 1];
    // The sizes of the window, the dictionary's id and the content.
    skip(1 - isOneSegment + [0, 1, 2, 4][flags & 3]! + [isOneSegment, 2, 4, 8][flags >> 6]!);
    for (let isLast = 0; !isLast;) {
      const block = await take(3);
      const repeatsOneByte = ((block >> 1) & 3) === 1;
      skip(repeatsOneByte ? 1 : block >> 3);
      isLast = block & 1;
    }
    skip(4 * hasChecksum);
    yield { start, end: position - 1 };
  }
}
