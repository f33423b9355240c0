import type { ImportNote, ImportReport } from '@shared/import/import';
import {
  isAssumed,
  readingSettings,
  type ColumnMeasures,
  type ColumnSettings,
  type Profile,
  type Reading,
  type Variable,
} from '@shared/columns/profile';
import { inParallel } from '../in-parallel';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { measureColumn, measureColumns } from './column';
import { countDuplicateRows } from './duplicates';
import type { Conventions } from './evidence';
import { batchesOf } from './places';
import { profileScore, scoreColumn } from './score';

/** The user's settings for a column, by its name. */
export type SettingsOf = (name: string) => ColumnSettings;
export type ProfileHeading = Pick<Profile, 'inputDataSetName' | 'createdBy' | 'createdDate' | 'import'>;

export const columnsAtOnce = 3;

/** What the file's format says, and what all the columns that are sure of their reading agree on. */
export function conventionsOf(
  { delimiter, storedTypes, countOverflowColumns }: ImportReport,
  columns: ColumnMeasures[],
  now: string,
): Conventions {
  const agreed = <Key extends 'decimalMark' | 'dateOrder', Value extends Reading[Key]>(key: Key, values: Value[]) => {
    const found = values.filter((value) =>
      columns.some((column) => column.reading[key] === value && !isAssumed(column, key)),
    );
    return found.length === 1 ? found[0] : undefined;
  };
  return {
    year: new Date(now).getUTCFullYear(),
    storedTypes,
    countOverflowColumns,
    semicolons: delimiter === ';',
    decimalMark: agreed('decimalMark', ['.', ',']),
    dateOrder: agreed('dateOrder', ['dmy', 'mdy']),
  };
}

const noteKinds = { type: 'stored_text', decimalMark: 'decimal_mark', dateOrder: 'date_order', lastYear: 'century' };

function questionNotes(variables: Variable[]): ImportNote[] {
  return variables.flatMap(({ name, question, countValid }, columnIndex) => {
    const setting = readingSettings.find((key) => question?.choices[0]?.settings[key]);
    if (!question || !setting) return [];
    return [{ kind: noteKinds[setting], message: `${name}: ${question.message}`, count: countValid, columnIndex }];
  });
}

const percent = (part: number, whole: number) => (whole > 0 ? (100 * part) / whole : null);

export function assembleProfile(
  heading: ProfileHeading,
  table: Pick<Table, 'columns' | 'rowCount'>,
  columns: ColumnMeasures[],
  settingsOf: SettingsOf,
  repeats: number,
): Profile {
  const variables = table.columns.map((name, index) => scoreColumn(name, columns[index]!, settingsOf(name)));
  const total = (key: 'countMissing' | 'countMismatched') =>
    variables.reduce((sum, variable) => sum + variable[key], 0);
  const countCells = table.rowCount * variables.filter(({ overflow }) => !overflow).length;
  const fileNotes = heading.import.notes.filter((note) => note.columnIndex === undefined);
  return {
    inputDataSetName: heading.inputDataSetName,
    createdBy: heading.createdBy,
    createdDate: heading.createdDate,
    countRows: table.rowCount,
    countVariables: variables.length,
    countObservations: table.rowCount * variables.length,
    countDuplicateRows: repeats,
    pctDuplicateRows: percent(repeats, table.rowCount),
    countMissing: total('countMissing'),
    pctMissing: percent(total('countMissing'), countCells),
    countMismatched: total('countMismatched'),
    profileScore: profileScore(variables, table.rowCount),
    import: { ...heading.import, notes: [...fileNotes, ...questionNotes(variables)] },
    variables,
  };
}

/** Measures the columns at `indexes` into `columns`. One that is in doubt then follows the others, if they agree. */
async function measureInto(
  columns: ColumnMeasures[],
  indexes: number[],
  session: Session,
  table: Table,
  { import: report, createdDate }: ProfileHeading,
  settingsOf: SettingsOf,
  progress?: Progress,
): Promise<void> {
  const settingsAt = (index: number) => settingsOf(table.columns[index]!);
  let done = 0;
  const measure = (chosen: number[], conventions: Conventions, progress?: Progress) =>
    inParallel(batchesOf(chosen, table), columnsAtOnce, async (batch) => {
      const measured = await measureColumns(session, table, batch, settingsAt, conventions);
      for (const [place, index] of batch.entries()) columns[index] = measured[place]!;
      progress?.((done += batch.length) / chosen.length);
    });
  await measure(indexes, conventionsOf(report, [], createdDate), progress);
  const conventions = conventionsOf(report, columns, createdDate);
  const outvoted = indexes.filter((index) =>
    (['decimalMark', 'dateOrder'] as const).some(
      (key) => isAssumed(columns[index]!, key) && conventions[key] && conventions[key] !== columns[index]!.reading[key],
    ),
  );
  await measure(outvoted, conventions);
}

export async function profileTable(
  session: Session,
  table: Table,
  heading: ProfileHeading,
  settingsOf: SettingsOf = () => ({}),
  progress?: Progress,
): Promise<Profile> {
  const columns: ColumnMeasures[] = [];
  await measureInto(columns, [...table.columns.keys()], session, table, heading, settingsOf, progress);
  return assembleProfile(heading, table, columns, settingsOf, await countDuplicateRows(session, table, columns));
}

/** Replaces a table with one of some of its columns, and profiles that. Each is read as it would be in the whole. */
export async function profilePart(
  session: Session,
  whole: Table,
  heading: ProfileHeading,
  indexes: number[],
): Promise<{ table: Table; profile: Profile }> {
  let columns = await inParallel(indexes, columnsAtOnce, (index) =>
    measureColumn(session, whole, index, {}, conventionsOf(heading.import, [], heading.createdDate)),
  );
  if (columns.some(({ question }) => question)) {
    const { variables } = await profileTable(session, whole, heading);
    columns = indexes.map((index) => variables[index]!);
  }
  const kept = indexes.map((index, place) => sql`${cell(index)} AS ${cell(place)}`);
  const stored = await session.store(sql`SELECT ${kept} FROM ${whole.name}`);
  await session.drop(whole.name);
  const table = { ...stored, columns: indexes.map((index) => whole.columns[index]!) };
  const repeats = await countDuplicateRows(session, table, columns);
  return { table, profile: assembleProfile(heading, table, columns, () => ({}), repeats) };
}

/** Brings a profile in line with settings that read no column differently. */
export function rescoreProfile(profile: Profile, settingsOf: SettingsOf): Profile {
  const table = { columns: profile.variables.map(({ name }) => name), rowCount: profile.countRows };
  return assembleProfile(profile, table, profile.variables, settingsOf, profile.countDuplicateRows);
}

/** Brings a profile in line with new settings, measuring again only the columns whose reading they change. */
export async function reviseProfile(
  session: Session,
  table: Table,
  profile: Profile,
  before: SettingsOf,
  after: SettingsOf,
): Promise<Profile> {
  const readingOf = (settings: ColumnSettings) => readingSettings.map((key) => settings[key]).join('|');
  const changed = table.columns.flatMap((name, index) =>
    readingOf(before(name)) === readingOf(after(name)) ? [] : [index],
  );
  const columns: ColumnMeasures[] = [...profile.variables];
  await measureInto(columns, changed, session, table, profile, after);
  return assembleProfile(profile, table, columns, after, profile.countDuplicateRows);
}

/** A profile of some of its columns, in the table's order. Duplicates are still those of whole rows. */
export function narrowProfile(profile: Profile, indexes: number[]): Profile {
  const chosen = new Set(indexes);
  const variables = profile.variables.filter((_, index) => chosen.has(index));
  const byName = new Map(variables.map((variable) => [variable.name, variable]));
  const table = { columns: [...byName.keys()], rowCount: profile.countRows };
  return assembleProfile(
    profile,
    table,
    variables,
    (name) => byName.get(name) as ColumnSettings,
    profile.countDuplicateRows,
  );
}
