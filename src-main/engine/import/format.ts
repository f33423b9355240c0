import type { AppliedSettings, ImportReport, ImportSettings } from '@shared/import/import';
import type { Progress, Session } from '../sql/session';
import type { Table } from '../sql/table';
import type { Notes } from './notes';

export interface Source {
  session: Session;
  path: string;
  /** What to call the file in messages. Its extension is a hint of the format. */
  fileName: string;
  settings: ImportSettings;
  notes: Notes;
  progress: Progress;
  /** Reading may stop after this many rows. The file may then lie outside DuckDB's folder. */
  rowLimit?: number;
}

export interface Loaded extends Pick<ImportReport, 'lines' | 'storedTypes' | 'countOverflowColumns'> {
  table: Table;
  settings: Omit<AppliedSettings, 'gzip'>;
}

/** What a format's `reader.ts` exports as `read`. The table belongs to the source's session. */
export type Reader = (source: Source) => Promise<Loaded>;
