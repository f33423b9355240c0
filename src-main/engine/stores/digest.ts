import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

export async function digestOfFile(path: string, signal?: AbortSignal): Promise<string> {
  const digest = createHash('sha256');
  for await (const piece of createReadStream(path, { highWaterMark: 2 ** 20, signal })) digest.update(piece as Buffer);
  return digest.digest('base64url');
}
