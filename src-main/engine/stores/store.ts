import type { DatastoreTable, DeclaredType } from '@shared/datastores/datastore';
import type { ImportReport, ImportSettings } from '@shared/import/import';
import type { Progress, Session } from '../sql/session';
import type { Table } from '../sql/table';

export interface Listed extends Pick<DatastoreTable, 'name' | 'kind'> {
  /** In a folder, the names of its files. */
  files?: string[];
}

/** Rows count if their cell in `column` is greater. A time is ISO, in UTC, and a batch in text is a plain numeral. */
export type Threshold = { column: string } & ({ time: string } | { batch: number | string });

export interface Narrowing {
  limit: number | null;
  threshold: Threshold | null;
}

export interface Reading extends Narrowing {
  session: Session;
  settings: ImportSettings;
  progress: Progress;
}

export interface Rows {
  /** It belongs to the reading's session. */
  table: Table;
  report: ImportReport;
  /** The rows of the whole source, if the store has applied the limit and threshold itself. */
  countSourceRows?: number;
}

export interface Fetched {
  /** The same for the same content. */
  digest: string;
  declaredTypes: DeclaredType[] | null;
  /** Set if the table is one file, which can be imported as any other is. */
  path?: string;
  /** The source shows this account only some of its rows, and does not say how many it has. */
  isRestricted?: boolean;
  load: () => Promise<Rows>;
}

/** An open datastore, which is only ever read. */
export interface Store {
  list(): Promise<Listed[]>;
  /** What is fetched lasts for as long as `work` takes. */
  fetch<T>(table: Listed, reading: Reading, work: (fetched: Fetched) => Promise<T>): Promise<T>;
}
