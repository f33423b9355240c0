import type { StoredTypes } from '@shared/import/import';

/** How a file stores a cell: as a number, as text, or as something else, such as a date, a list or nothing. */
export type Storage = 'number' | 'text' | 'other';

export const noStoredCells = (): StoredTypes => ({ numbers: 0, texts: 0 });

export function countStored(column: StoredTypes, storage: Storage, count = 1): void {
  if (storage === 'number') column.numbers += count;
  else if (storage === 'text') column.texts += count;
}
