import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';

/** Copies a user's file. Node's `copyFile` cannot be cancelled, and never returns if the file is cut short meanwhile. */
export async function copy(
  path: string,
  target: string,
  signal?: AbortSignal,
  onBytes?: (copied: number) => void,
): Promise<void> {
  const reader = createReadStream(path, { highWaterMark: 2 ** 20 });
  const copied = pipeline(reader, createWriteStream(target, { mode: 0o600, highWaterMark: 2 ** 22 }), { signal });
  if (onBytes) reader.on('data', () => onBytes(reader.bytesRead));
  await copied;
}
