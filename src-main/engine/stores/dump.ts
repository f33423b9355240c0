import type { DeclaredType } from '@shared/datastores/datastore';
import type { ImportReport } from '@shared/import/import';
import { limits } from '@shared/limits';
import { partOf } from '../progress';
import { checkStoredCells } from '../import/cell-limit';
import { nameColumns } from '../import/column-names';
import { loadRegular, standardPunctuation } from '../import/regular-file';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { digestOfFile } from './digest';
import type { Fetched, Reading } from './store';

export interface Dump extends Pick<ImportReport, 'storedTypes' | 'notes'>, Pick<Fetched, 'isRestricted'> {
  columns: DeclaredType[];
  longestRow: number;
  countSourceRows?: number;
}

/** Has `write` put a database's table in a file, in the form of dump-format.ts, which lasts as long as `work`. */
export async function withDump<T>(
  tableName: string,
  { session, progress }: Reading,
  write: (path: string) => Promise<Dump>,
  work: (fetched: Fetched) => Promise<T>,
): Promise<T> {
  await using scope = session.scope();
  const path = scope.file();
  const { columns: stated, longestRow, countSourceRows, storedTypes, notes, isRestricted } = await write(path);
  const columns = nameColumns(stated.map(({ column }) => column));
  const load: Fetched['load'] = async () => {
    const extent = { width: columns.length + 1, ragged: false, longestRow };
    const stored = await loadRegular(session, path, standardPunctuation, extent, 'padding', partOf(progress, 0.5, 1));
    const table = { ...stored, columns };
    await session.run(sql`ALTER TABLE ${table.name} DROP COLUMN ${cell(columns.length)}`);
    if (longestRow * 3 > limits.cellBytes) await checkStoredCells(session, table, tableName);
    return { table, countSourceRows, report: { format: 'parquet', gzip: false, lines: null, notes, storedTypes } };
  };
  return await work({
    digest: `${await digestOfFile(path, session.signal)} ${countSourceRows}${isRestricted ? ' restricted' : ''}`,
    isRestricted,
    declaredTypes: stated.map((each, index) => ({ ...each, column: columns[index]! })),
    load,
  });
}
