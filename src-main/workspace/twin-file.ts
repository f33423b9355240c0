import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expecting, fileError, logged, rethrowUnless } from '@shared/log';
import { writeDurably } from './files';
import { openSqlite, type Sqlite } from './sqlite';

type Fault = 'absent' | 'damaged';

async function tryOpen(path: string): Promise<Sqlite | Fault> {
  const bytes = await readFile(path).catch(expecting('ENOENT'));
  if (!bytes) return 'absent';
  return (await openSqlite(bytes).catch(logged('Opening a file of the catalog'))) ?? 'damaged';
}

/** An SQLite file that is saved twice over, so that damage to one loses nothing. */
export class TwinFile {
  private readonly paths: [string, string];

  constructor(
    private readonly folder: string,
    private readonly name: string,
  ) {
    this.paths = [join(folder, `${name}.sqlite`), join(folder, `${name}-copy.sqlite`)];
  }

  /** `fault` is what was wrong with the first file. Without a `database`, the copy was no better. */
  async open(): Promise<{ database?: Sqlite; fault?: Fault }> {
    const first = await tryOpen(this.paths[0]);
    if (typeof first !== 'string') return { database: first };
    const copy = await tryOpen(this.paths[1]);
    return typeof copy === 'string' ? { fault: first === 'absent' ? copy : first } : { database: copy, fault: first };
  }

  /** Moves the first file to where no save will replace it, and returns that path. */
  async setAside(): Promise<string> {
    const kept = join(this.folder, `${this.name}-damaged-${Date.now()}.sqlite`);
    await rename(this.paths[0], kept).catch((error: unknown) => {
      rethrowUnless(error, fileError);
      return rename(this.paths[1], kept);
    });
    return kept;
  }

  /** The bytes are safe once they are in the first file. Returns whether they also reached the copy. */
  async save(bytes: Uint8Array): Promise<boolean> {
    await writeDurably(this.paths[0], bytes);
    return (await writeDurably(this.paths[1], bytes).then(() => true, logged("Saving the catalog's copy"))) ?? false;
  }

  async remove(): Promise<void> {
    for (const path of this.paths.toReversed()) await rm(path, { force: true });
  }
}
