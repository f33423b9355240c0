import { toFailure, type Failure } from '@shared/errors';
import type { CellFault, PageRow, RowPage } from '@shared/rows/rows';
import type { Block } from './selection';
import { indexesOf, type Span } from './viewport';

export type FetchRows = (offset: number, limit: number, columns: Span) => Promise<RowPage>;

export interface LoadedCell {
  /** The row's number in the file. */
  row: number;
  text: string;
  faults: CellFault[];
  /** Those of the whole row. */
  failures: PageRow['failures'];
}

const pageRows = 150;
const pageColumns = 50;
const keptPages = 40;
const rowsAhead = 40;

const keyOf = (down: number, across: number) => `${down} ${across}`;
const covering = ({ start, end }: Span, size: number) =>
  indexesOf({ start: Math.floor(start / size), end: Math.floor(Math.max(start, end - 1) / size) + 1 });

/** The pages of one query. One request runs at a time, and the next is chosen from what is in view by then. */
export class PageCache {
  /** `null` until the first page has come. */
  total: number | null = null;
  failure: Failure | null = null;

  readonly #pages = new Map<string, RowPage>();
  readonly #listeners = new Set<() => void>();
  #wanted: Block | null = null;
  #fetching = false;
  #revision = 0;

  constructor(
    readonly fetchRows: FetchRows,
    readonly columnCount: number,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly revision = (): number => this.#revision;

  cell(row: number, column: number): LoadedCell | undefined {
    const page = this.#pages.get(keyOf(Math.floor(row / pageRows), Math.floor(column / pageColumns)));
    const found = page?.rows[row % pageRows];
    if (!found) return undefined;
    const faults = found.faults.filter((fault) => fault.column === column);
    return { row: found.row, text: found.cells[column % pageColumns] ?? '', faults, failures: found.failures };
  }

  want(block: Block | null): void {
    this.#wanted = block;
    void this.#fetchWanted();
  }

  retry(): void {
    this.failure = null;
    this.#announce();
    void this.#fetchWanted();
  }

  #nextMissing(): [down: number, across: number] | undefined {
    if (!this.#wanted || this.failure) return undefined;
    const { rows, columns } = this.#wanted;
    const near = { start: Math.max(0, rows.start - rowsAhead), end: Math.min(this.total ?? 0, rows.end + rowsAhead) };
    return [...covering(rows, pageRows), ...covering(near, pageRows)]
      .flatMap((down) => covering(columns, pageColumns).map((across): [number, number] => [down, across]))
      .find((page) => !this.#pages.has(keyOf(...page)));
  }

  async #fetchWanted(): Promise<void> {
    if (this.#fetching) return;
    this.#fetching = true;
    for (let next = this.#nextMissing(); next; next = this.#nextMissing()) {
      const [down, across] = next;
      const columns = { start: across * pageColumns, end: Math.min(this.columnCount, (across + 1) * pageColumns) };
      try {
        const page = await this.fetchRows(down * pageRows, pageRows, columns);
        this.total = page.total;
        this.#pages.set(keyOf(down, across), page);
        if (this.#pages.size > keptPages) this.#pages.delete(this.#pages.keys().next().value!);
      } catch (error) {
        this.failure = toFailure(error);
      }
      this.#announce();
    }
    this.#fetching = false;
  }

  #announce(): void {
    this.#revision++;
    for (const listener of this.#listeners) listener();
  }
}
