import type { Catalog } from './catalog';

/** The uploads that have begun and not ended, so that the rest of one that was lost is never taken for a whole file. */
export class Uploads {
  /** `folder` is emptied when the workspace opens. */
  constructor(
    private readonly catalog: Catalog,
    readonly folder: string,
  ) {}

  begin(key: string, firstPercent: number | null): Promise<void> {
    return this.catalog.write((run) => run('INSERT OR REPLACE INTO uploads VALUES (?, ?)', key, firstPercent));
  }

  /** Removes an upload's record, and gives it if there was one. */
  async end(key: string) {
    const [begun] = this.catalog.all<{ firstPercent: number | null }>('SELECT * FROM uploads WHERE key = ?', key);
    if (begun) await this.catalog.write((run) => run('DELETE FROM uploads WHERE key = ?', key));
    return begun;
  }
}
