import type { Catalog } from './catalog';

/** The columns by which the user chose to match each dataset's rows in a comparison. None means whole rows. */
export class ComparisonKeys {
  constructor(private readonly catalog: Catalog) {}

  of(datasetId: string): string[] | undefined {
    return this.catalog.documents<string[]>('SELECT names FROM comparisonKeys WHERE datasetId = ?', datasetId)[0];
  }

  set(datasetId: string, names: string[] | null): Promise<void> {
    return this.catalog.write((run) =>
      names
        ? run('REPLACE INTO comparisonKeys VALUES (?, ?)', datasetId, JSON.stringify(names))
        : run('DELETE FROM comparisonKeys WHERE datasetId = ?', datasetId),
    );
  }
}
