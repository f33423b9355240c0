import type { Reading } from '@shared/columns/profile';
import { profileTable, type SettingsOf } from '../profile/profile';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { isMissingInText, isPlaceholder, unmistakable } from '../values/missing';
import type { AnyRule } from './rule-book';

/** For each column of some records, the texts that are missing in it, where its values settle that. */
export type Markers = (string[] | undefined)[];

/** A marker such as `NA` or `?`, which is missing in some columns and a value in others. */
const isDoubtful = (text: string) => isPlaceholder(text) && text.trim() !== '' && !unmistakable.includes(text.trim());

/** A compiled rule needs its markers as a list, so these are the spellings of NA to ask about. */
const spellingsOfNa = ['N', 'n', '#N', '#n']
  .flatMap((start) => ['', '/', ' /', '/ ', ' / ', '.', '. '].map((joint) => start + joint))
  .flatMap((start) => ['A', 'a', 'A.', 'a.'].map((end) => start + end))
  .filter(isPlaceholder);

/** How a value in a record is read. With no column to judge `NA` by, it is missing, but to a rule for countries. */
export function recordReading(rule: AnyRule, settled?: string[]): Reading {
  const amongCodes = 'suits' in rule && Boolean(rule.suits?.includes('country'));
  const markers = settled ?? spellingsOfNa.filter((marker) => isMissingInText(marker, amongCodes));
  return { type: 'string', plain: false, markers: [...new Set([...unmistakable, ...markers])] };
}

/** Profiles a table that was made of records, and so has no file or author. */
export function profileRecords(session: Session, now: string, table: Table, settingsOf?: SettingsOf) {
  const report = { format: 'csv' as const, gzip: false, lines: null, notes: [] };
  return profileTable(
    session,
    table,
    { inputDataSetName: '', createdBy: '', createdDate: now, import: report },
    settingsOf,
  );
}

/**
 * The texts that are missing in each column of some records, as they would be in a dataset of the same rows.
 * Nothing for a column that has no doubtful marker, or no other value to settle one.
 */
export async function markersAmong(session: Session, now: string, columns: string[][]): Promise<Markers> {
  const unsettled = columns.filter((texts) => texts.some(isDoubtful) && texts.some((text) => !isPlaceholder(text)));
  if (!unsettled[0]) return [];
  await using scope = session.scope();
  const name = await scope.create(unsettled.map((_, index) => sql`${cell(index)} VARCHAR`));
  const rows = unsettled[0].map((_, row) => unsettled.map((texts) => texts[row] || null));
  await scope.append(name, rows);
  const table = { name, columns: unsettled.map((_, index) => `column_${index + 1}`), rowCount: rows.length };
  const { variables } = await profileRecords(scope, now, table);
  return columns.map((texts) => variables[unsettled.indexOf(texts)]?.reading.markers);
}
