import { rm } from 'node:fs/promises';
import type { Database } from '../engine/sql/database';
import type { Retained } from '../engine/sql/session';
import type { Sql } from '../engine/sql/sql';
import { sourcesOf, type Table } from '../engine/sql/table';
import { attachTable } from '../engine/sql/table-file';

interface Stored {
  holders: number;
  release: () => Promise<void>;
}

/** A step's table shares its unchanged columns with its parent's. This closes a stored table when its last holder lets go. */
export class SharedTables {
  private readonly stored = new Map<Sql, Stored>();
  /** By path, since DuckDB attaches a file only once. */
  private readonly attached = new Map<string, Pick<Table, 'name' | 'rowCount'> & { isUnwanted?: boolean }>();
  private readonly detaching = new Map<string, Promise<unknown>>();

  constructor(private readonly database: Database) {}

  /** Keeps a table's cells until `close`. Stored tables that are new to it are taken over from their scopes. */
  hold(table: Table): Retained<Table> {
    const adopt = (name: Sql): Stored => {
      const scope = this.database.background().scope();
      scope.adopt(name);
      return { holders: 0, release: async () => scope[Symbol.asyncDispose]() };
    };
    const holds = new AsyncDisposableStack();
    for (const name of new Set(sourcesOf(table).map((source) => source.table))) {
      const stored = this.stored.getOrInsertComputed(name, adopt);
      stored.holders++;
      holds.defer(async () => {
        if (--stored.holders > 0) return;
        this.stored.delete(name);
        await stored.release();
      });
    }
    return { value: table, close: () => holds.disposeAsync() };
  }

  /** Holds the table in a columnar copy. */
  async attach(path: string, columns: string[]): Promise<Retained<Table>> {
    if (!this.attached.has(path)) {
      await this.detaching.get(path);
      const { close, ...copy } = await attachTable(this.database.interactive(), path);
      const release = async () => {
        const { isUnwanted } = this.attached.get(path)!;
        this.attached.delete(path);
        const detached = close().then(async () => isUnwanted && rm(path, { force: true }));
        this.detaching.set(
          path,
          Promise.allSettled([detached]).then(() => this.detaching.delete(path)),
        );
        await detached;
      };
      this.attached.set(path, copy);
      this.stored.set(copy.name, { holders: 0, release });
    }
    const { name, rowCount } = this.attached.get(path)!;
    return this.hold({ name, rowCount, columns });
  }

  /** Removes a columnar copy, as soon as no table has columns in it. */
  async remove(path: string): Promise<void> {
    const copy = this.attached.get(path);
    if (copy) return void (copy.isUnwanted = true);
    await this.detaching.get(path);
    await rm(path, { force: true });
  }
}
