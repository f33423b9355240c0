import { countUnreadLines, type ImportNote, type StoredTypes } from '@shared/import/import';
import { nameColumns } from '../import/column-names';
import { unreadable } from '../import/refusals';
import { noStoredCells } from '../import/stored-types';
import { listed } from '../rules/built-in';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import type { Rows } from './store';

const mostNotes = 100;

/** Where each of the first file's columns is in another. A name that differs only in case is the same. */
function placesIn(columns: string[], file: string, wanted: string[], firstFile: string): number[] {
  const places = wanted.map((name) =>
    columns.includes(name)
      ? columns.indexOf(name)
      : columns.findIndex((other) => !wanted.includes(other) && other.toLowerCase() === name.toLowerCase()),
  );
  const lacks = wanted.filter((_, index) => places[index]! < 0 || places.indexOf(places[index]!) < index);
  const adds = columns.filter((_, index) => !places.includes(index));
  if (lacks.length + adds.length === 0) return places;
  const faults = [
    lacks.length > 0 && `lacks ${listed(lacks, 'and', 10)}`,
    adds.length > 0 && `adds ${listed(adds, 'and', 10)}`,
  ];
  throw unreadable(
    `${file} does not have the columns of ${firstFile}: it ${faults.filter(Boolean).join(', and ')}. Mend the file, or narrow the pattern.`,
  );
}

/** The columns that a file names, without those that only hold the extra cells of long lines. */
const namedColumns = ({ table, report }: Rows) =>
  table.columns.slice(0, table.columns.length - (report.countOverflowColumns ?? 0));

/** One file without types leaves the whole table without. */
const together = (sum: StoredTypes[] | undefined, next: StoredTypes[] | undefined, places: number[]) =>
  sum &&
  next &&
  places.map((place, index) => {
    const [before = noStoredCells(), added = noStoredCells()] = [sum[index], next[place]];
    return { numbers: before.numbers + added.numbers, texts: before.texts + added.texts };
  });

/** Notes of lines that were not read are all kept, since a verdict adds them up. */
function abridged(notes: ImportNote[]): ImportNote[] {
  const kept = notes.filter((note, index) => index < mostNotes || countUnreadLines({ notes: [note] }) > 0);
  const left = notes.length - kept.length;
  return left > 0 ? [...kept, { kind: 'more', message: `Later files have more notes: ${left}.`, count: left }] : kept;
}

const noRows: ImportNote = { kind: 'no_rows', message: 'The file has a header and no rows.', count: 1 };

/** Reads files one after another into one table, with the columns in the order of the first. */
export async function stack(session: Session, files: string[], read: (file: string) => Promise<Rows>): Promise<Rows> {
  const [firstFile, ...others] = files as [string, ...string[]];
  const { table, report } = await read(firstFile);
  if (others.length === 0) return { table, report };
  const named = (file: string, { table, report }: Rows) =>
    [...report.notes, ...(table.rowCount === 0 ? [noRows] : [])].map((note) => ({
      ...note,
      message: `${file}: ${note.message}`,
    }));
  const notes = named(firstFile, { table, report });
  const wanted = namedColumns({ table, report });
  let { storedTypes } = report;
  for (const file of others) {
    const next = await read(file);
    const matched = placesIn(namedColumns(next), file, wanted, firstFile);
    const [had, has] = [table.columns.length, next.table.columns.length];
    table.columns = [...table.columns, ...nameColumns(table.columns, has).slice(had)];
    // A table may still hold columns that were left out of it, which are empty.
    for (let index = had; index < has; index++)
      await session.run(sql`ALTER TABLE ${table.name} ADD COLUMN IF NOT EXISTS ${cell(index)} VARCHAR`);
    const places = table.columns.map((_, index) => matched[index] ?? index);
    const cells = places.slice(0, has).map((place, index) => sql`${cell(place)} AS ${cell(index)}`);
    await session.run(sql`INSERT INTO ${table.name} BY NAME SELECT ${cells} FROM ${next.table.name}`);
    storedTypes = together(storedTypes, next.report.storedTypes, places);
    await session.drop(next.table.name);
    table.rowCount += next.table.rowCount;
    notes.push(...named(file, next));
  }
  const countOverflowColumns = table.columns.length - wanted.length || undefined;
  return { table, report: { ...report, lines: null, notes: abridged(notes), storedTypes, countOverflowColumns } };
}
