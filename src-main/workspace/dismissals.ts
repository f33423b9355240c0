import type { Catalog } from './catalog';

/** The findings that the user has dismissed in each dataset. */
export class Dismissals {
  constructor(private readonly catalog: Catalog) {}

  of(datasetId: string): Set<string> {
    return new Set(this.catalog.column('SELECT findingId FROM dismissals WHERE datasetId = ?', datasetId));
  }

  set(datasetId: string, findingId: string, dismissed: boolean): Promise<void> {
    const change = dismissed
      ? 'INSERT OR IGNORE INTO dismissals VALUES (?, ?)'
      : 'DELETE FROM dismissals WHERE datasetId = ? AND findingId = ?';
    return this.catalog.write((run) => run(change, datasetId, findingId));
  }
}
