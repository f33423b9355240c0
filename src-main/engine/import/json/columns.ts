import type { StoredTypes } from '@shared/import/import';
import { nameColumns } from '../column-names';
import { checkCell, checkWidth } from '../refusals';
import { countStored, noStoredCells } from '../stored-types';
import { positionPath, type Cell } from './flatten';

/** The columns of a JSON table, which grow as its records bring new keys. */
export class JsonColumns {
  readonly storedTypes: StoredTypes[] = [];
  private readonly header: string[] = [];
  /** A key that comes twice in one record has a column for each time. */
  private readonly places = new Map<string, number[]>();

  /** `names` are for the cells of records that are lists. */
  constructor(
    private readonly fileName: string,
    names: string[] = [],
  ) {
    for (const [index, name] of names.entries()) this.places.set(positionPath(index), [this.add(name)]);
  }

  get names(): string[] {
    return nameColumns(this.header);
  }

  /** The texts of a record's cells, each in its column. */
  arrange(cells: Cell[], where: string): string[] {
    const row = new Array<string | undefined>(Math.max(1, this.header.length)).fill(undefined);
    let repeats: Map<string, number> | undefined;
    for (const [path, text, storage] of cells) {
      checkCell(text, where);
      let places = this.places.get(path);
      if (!places) this.places.set(path, (places = [this.add(path)]));
      let place = places[0]!;
      if (row[place] !== undefined) {
        const repeat = (repeats?.get(path) ?? 0) + 1;
        (repeats ??= new Map()).set(path, repeat);
        place = places[repeat] ??= this.add(path);
      }
      row[place] = text;
      countStored(this.storedTypes[place]!, storage);
    }
    return row.map((text) => text ?? '');
  }

  private add(name: string): number {
    checkWidth(this.header.push(name), this.fileName);
    return this.storedTypes.push(noStoredCells()) - 1;
  }
}
