import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Profile } from '@shared/columns/profile';
import { AssayError } from '@shared/errors';
import { writeDurably } from './files';
import { openSqlite, select } from './sqlite';

/** Results that never change, such as profiles. Each is an SQLite file of its own, so that no save grows with history. */
export class Results {
  private readonly cache: Map<string, object> | LRUCache<string, object>;

  /** Without a folder, results are only kept in memory. */
  constructor(private readonly folder?: string) {
    this.cache = folder ? new LRUCache({ max: 16 }) : new Map();
  }

  async put(result: object): Promise<string> {
    const id = randomUUID();
    if (this.folder) {
      const database = await openSqlite();
      try {
        database.run('CREATE TABLE result (json TEXT NOT NULL) STRICT');
        database.run('INSERT INTO result VALUES (CAST(? AS TEXT))', [Buffer.from(JSON.stringify(result))]);
        await writeDurably(this.pathOf(id), database.export());
      } finally {
        database.close();
      }
    }
    this.cache.set(id, result);
    return id;
  }

  /** Stores a result for `record` to name in the catalog, and removes it if that fails. */
  async putFor<T>(result: object, record: (id: string) => Promise<T>): Promise<T> {
    const id = await this.put(result);
    return record(id).catch(async (error: unknown) => {
      await this.delete(id);
      throw error;
    });
  }

  async get<Result>(id: string): Promise<Result> {
    if (this.cache.has(id)) return this.cache.get(id) as Result;
    try {
      const database = await openSqlite(await readFile(this.pathOf(id)));
      const [row] = select<{ json: string }>(database, 'SELECT json FROM result');
      database.close();
      const result = JSON.parse(row!.json) as Result & object;
      this.cache.set(id, result);
      return result;
    } catch (cause) {
      throw new AssayError(
        'workspace_damaged',
        `A stored result is missing or damaged (${this.pathOf(id)}). Restore it from a backup, or import the file again.`,
        { cause },
      );
    }
  }

  profileOf({ profileId }: { profileId: string }): Promise<Profile> {
    return this.get(profileId);
  }

  async delete(id: string): Promise<void> {
    this.cache.delete(id);
    if (this.folder) await rm(this.pathOf(id), { force: true });
  }

  private pathOf(id: string): string {
    return join(this.folder ?? '', `${id}.sqlite`);
  }
}
