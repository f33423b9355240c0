import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { AssayError } from '@shared/errors';
import { logged } from '@shared/log';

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
  private readonly files = new Map<string, { path: string; expiry: NodeJS.Timeout; datasetIds: Set<string> }>();

  constructor(private readonly folder: string) {}

  /** For a file that is yet to be written. */
  async create(name: string): Promise<string> {
    const handle = `${randomUUID()}/${safeName(name)}`;
    const path = join(this.folder, handle);
    await mkdir(dirname(path));
    const expiry = setTimeout(() => void this.remove(handle), keptMs).unref();
    this.files.set(handle, { path, expiry, datasetIds: new Set() });
    return handle;
  }

  readonly pathOf = (handle: string): string => {
    const file = this.files.get(handle);
    if (!file) throw new AssayError('forbidden', 'path: this is not a file that was uploaded. Choose the file again.');
    file.expiry.refresh();
    return file.path;
  };

  /** Records that a file was read into a dataset, or written from one. */
  attach(handle: string, datasetId: string): void {
    this.files.get(handle)?.datasetIds.add(datasetId);
  }

  isAttached(datasetId: string): boolean {
    return [...this.files.values()].some(({ datasetIds }) => datasetIds.has(datasetId));
  }

  /** Removes the files of a deleted dataset, and earlier tries at importing the same, which no dataset has. */
  async removeOf(datasetId: string, existing: Set<string>): Promise<void> {
    const own = [...this.files].filter(([, file]) => file.datasetIds.has(datasetId));
    const names = new Set(own.map(([handle]) => basename(handle)));
    const tries = [...this.files].filter(
      ([handle, { datasetIds }]) => names.has(basename(handle)) && ![...datasetIds].some((id) => existing.has(id)),
    );
    await Promise.all([...own, ...tries].map(([handle]) => this.remove(handle)));
  }

  async remove(handle: string): Promise<void> {
    const file = this.files.get(handle);
    if (!file) return;
    this.files.delete(handle);
    clearTimeout(file.expiry);
    // What cannot be removed now goes with the whole folder.
    await rm(dirname(file.path), { recursive: true, force: true }).catch(logged("Removing a browser's file"));
  }

  close(): void {
    for (const { expiry } of this.files.values()) clearTimeout(expiry);
  }
}
