import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { AssayError } from '@shared/errors';

const keptMs = 6 * 3600_000;
const mostNameBytes = 200;

/** The name as every disk takes it. A long one loses its start, since the end tells its format. */
function safeName(name: string): string {
  const characters = [...name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-').replace(/[. ]+$/, '')];
  while (Buffer.byteLength(characters.join('')) > mostNameBytes) characters.shift();
  return characters.join('') || 'file';
}

/** What a browser has in place of paths. A handle ends in its file's name, as a path does. */
export class Handles {
  private readonly files = new Map<string, { path: string; expiry: NodeJS.Timeout }>();

  constructor(private readonly folder: string) {}

  /** For a file that is yet to be written. */
  async create(name: string): Promise<string> {
    const handle = `${randomUUID()}/${safeName(name)}`;
    const path = join(this.folder, handle);
    await mkdir(dirname(path));
    this.files.set(handle, { path, expiry: setTimeout(() => this.remove(handle), keptMs).unref() });
    return handle;
  }

  readonly pathOf = (handle: string): string => {
    const file = this.files.get(handle);
    if (!file) throw new AssayError('forbidden', 'path: this is not a file that was uploaded. Choose the file again.');
    file.expiry.refresh();
    return file.path;
  };

  remove(handle: string): void {
    const file = this.files.get(handle);
    if (!file) return;
    this.files.delete(handle);
    clearTimeout(file.expiry);
    // What cannot be removed now goes with the whole folder.
    rm(dirname(file.path), { recursive: true, force: true }).catch(() => {});
  }

  close(): void {
    for (const { expiry } of this.files.values()) clearTimeout(expiry);
  }
}
