import { createReadStream } from 'node:fs';
import { fieldsOf, hasRowResults, type Analysis, type CheckResult } from '@shared/checks/analysis';
import { fileOptions } from '@shared/export/export';
import type { Profile } from '@shared/columns/profile';
import { partOf } from '../progress';
import type { ProfiledTable } from '../rows/filters';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { rowNumber } from '../sql/table';
import { asCsv } from './csv';
import { merged } from './merged';
import { unusedName } from './names';
import type { Export, Output } from './output';
import { zipped, type Entry } from './zip';

export interface Archived {
  /** With the results of `analysis`. */
  table: ProfiledTable;
  analysis: Analysis;
  profile: Profile;
  fileName: string;
  /** Left out for a version that was made from another, whose rows no file holds. */
  originalPath?: string;
}

const split = (fileName: string) =>
  /^(.*?)((?:\.\w{1,8})?(?:\.gz|\.zst)?)$/s.exec(fileName)!.slice(1) as [string, string];

/** A name that stays in its folder, and that Windows, macOS and Linux can all unpack. */
function entryName(taken: Set<string>, folder: string, fileName: string): string {
  const [stem, extension] = split(fileName);
  const safe = stem.replace(/[\p{Cc}\\/:*?"<>|]|^\.|\.(?=\.)|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, '_');
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(200));
  return unusedName(taken, `${folder}/${safe.slice(0, read) || '_'}`, extension);
}

function resultsOf(table: ProfiledTable, check: CheckResult, index: number): Output {
  const inputs = [...new Set(check.columnIndexes)].map((column) => ({ column }));
  const output = merged(table, [...inputs, ...fieldsOf(check).map((field) => ({ check: index, field }))]);
  const name = unusedName(new Set(output.columns.map((column) => column.name.toLowerCase())), 'row');
  return { ...output, columns: [{ name, text: sql`${rowNumber}::VARCHAR`, plain: true }, ...output.columns] };
}

/** Opens the file only when it is read. */
async function* contentOf(path: string): AsyncGenerator<Buffer> {
  yield* createReadStream(path, { highWaterMark: 2 ** 20 });
}

/** A zip file of what was checked, its profile, and what each check found in each row. */
export async function asArchive(session: Session, archived: Archived, progress: Progress): Promise<Export> {
  const { table, analysis, profile, fileName, originalPath } = archived;
  const taken = new Set<string>();
  const entries: Entry[] = [];
  const tables: [string, Output][] = [];
  if (originalPath) entries.push([entryName(taken, 'input', fileName), contentOf(originalPath)]);
  else tables.push([entryName(taken, 'input', `${split(fileName)[0]}.csv`), merged(table)]);

  const checks = analysis.checks.map((check, index) => {
    if (!hasRowResults(check)) return { ...check, fileName: null };
    const name = entryName(taken, 'results', check.fileName);
    tables.push([name, resultsOf(table, check, index)]);
    return { ...check, fileName: name.slice('results/'.length) };
  });
  const json = (value: unknown) => [`${JSON.stringify(value, null, 2)}\n`];
  entries.push(['profile/profile.json', json(profile)], ['results/summary.json', json({ ...analysis, checks })]);

  let countGuarded = 0;
  for (const [index, [name, output]] of tables.entries()) {
    const part = partOf(progress, index / tables.length, (index + 1) / tables.length);
    const file = await asCsv(session, output, fileOptions.parse({}), part);
    countGuarded += file.countGuarded;
    entries.push([name, file.bytes]);
  }
  return { bytes: zipped(entries), countRows: table.rowCount, countGuarded };
}
