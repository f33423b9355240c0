import type { SqlValue } from 'sql.js';

/** A workspace on its way to the next format. */
export interface Migrating {
  all<Row>(this: void, query: string, ...values: SqlValue[]): Row[];
  run(this: void, statement: string, ...values: SqlValue[]): void;
  /** The old format still needs its files, so none is changed: `put` a new one, and name that in the catalog. */
  results: { get<Result>(id: string): Promise<Result>; put(result: object): Promise<string> };
}

/**
 * One part of a migration: SQL, or code. It must do the same in every later release, so it imports nothing
 * from the rest of Assay, and declares the stored shapes that it reads.
 */
export type Part = string | ((workspace: Migrating) => void | Promise<void>);
