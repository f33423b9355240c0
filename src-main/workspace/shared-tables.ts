import type { Database } from '../engine/sql/database';
import type { Retained } from '../engine/sql/session';
import type { Sql } from '../engine/sql/sql';
import { sourcesOf, type Table } from '../engine/sql/table';
import { attachTable } from '../engine/sql/table-file';

interface Stored {
  holders: number;
  opened: Promise<Pick<Retained<unknown>, 'close'>>;
}

/** A step's table shares its unchanged columns with its parent's. This closes a stored table when its last holder lets go. */
export class SharedTables {
  private readonly stored = new Map<Sql, Stored>();
  /** By path, since DuckDB attaches a file only once. */
  private readonly attached = new Map<string, Pick<Table, 'name' | 'rowCount'>>();

  constructor(private readonly database: Database) {}

  /** Keeps a table's cells until `close`. Stored tables that are new to it are taken over from their scopes. */
  hold(table: Table): Retained<Table> {
    const names = new Set(sourcesOf(table).map((source) => source.table));
    const adopt = (name: Sql) => ({
      holders: 0,
      opened: this.database.background().retain((scope) => scope.adopt(name)),
    });
    for (const name of names) this.stored.getOrInsertComputed(name, adopt).holders++;
    const close = async () => {
      for (const name of names) {
        const stored = this.stored.get(name)!;
        if (--stored.holders > 0) continue;
        this.stored.delete(name);
        await (await stored.opened).close();
      }
    };
    return { value: table, close };
  }

  /** Holds the table in a columnar copy. */
  async attach(path: string, columns: string[]): Promise<Retained<Table>> {
    if (!this.isAttached(path)) {
      const { close, ...copy } = await attachTable(this.database.interactive(), path);
      this.attached.set(path, copy);
      this.stored.set(copy.name, { holders: 0, opened: Promise.resolve({ close }) });
    }
    return this.hold({ ...this.attached.get(path)!, columns });
  }

  isAttached(path: string): boolean {
    const copy = this.attached.get(path);
    return copy !== undefined && this.stored.has(copy.name);
  }
}
