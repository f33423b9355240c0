import type { ImportNote, StoredTypes } from '@shared/import';
import { unreadable } from '../import/refusals';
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

/** One file without types leaves the whole table without. */
const together = (sum: StoredTypes[] | undefined, next: StoredTypes[] | undefined, places: number[]) =>
  next &&
  sum?.map(({ numbers, texts }, index) => {
    const added = next[places[index]!]!;
    return { numbers: numbers + added.numbers, texts: texts + added.texts };
  });

/** Reads files one after another into one table, with the columns in the order of the first. */
export async function stack(session: Session, files: string[], read: (file: string) => Promise<Rows>): Promise<Rows> {
  const [firstFile, ...others] = files as [string, ...string[]];
  const { table, report } = await read(firstFile);
  if (others.length === 0) return { table, report };
  const named = (file: string, notes: ImportNote[]) =>
    notes.map((note) => ({ ...note, message: `${file}: ${note.message}` }));
  const notes = named(firstFile, report.notes);
  let { storedTypes } = report;
  try {
    for (const file of others) {
      const next = await read(file);
      try {
        const places = placesIn(next.table.columns, file, table.columns, firstFile);
        await session.run(sql`INSERT INTO ${table.name} SELECT ${places.map(cell)} FROM ${next.table.name}`);
        storedTypes = together(storedTypes, next.report.storedTypes, places);
      } finally {
        await session.drop(next.table.name);
      }
      table.rowCount += next.table.rowCount;
      notes.push(...named(file, next.report.notes));
    }
  } catch (error) {
    await session.drop(table.name);
    throw error;
  }
  const left = notes.length - mostNotes;
  if (left > 0)
    notes.splice(mostNotes, left, { kind: 'more', message: `Later files have more notes: ${left}.`, count: left });
  return { table, report: { ...report, lines: null, notes, storedTypes } };
}
