import type { ColumnMeasures, Profile } from '@shared/columns/profile';
import type { Step } from '@shared/steps/step';
import { noStoredCells } from '../import/stored-types';
import { inParallel } from '../in-parallel';
import { measureColumns } from '../profile/column';
import { countDuplicateRows } from '../profile/duplicates';
import { batchesOf } from '../profile/places';
import { assembleProfile, columnsAtOnce, conventionsOf, type SettingsOf } from '../profile/profile';
import { readingOnly, sourcesOf, type Source } from '../sql/table';
import { cleanse } from './cleanse';
import { deduplicate } from './deduplicate';
import { edit, replace } from './edit';
import type { Kind, StepInput, StepOutput } from './kind';
import { readAs } from './read-as';

const kinds: { [Name in Step['step']]: Kind<Name> } = { cleanse, replace, edit, deduplicate, readAs };

export const runStep = async (step: Step, input: StepInput): Promise<StepOutput> =>
  (kinds[step.step] as Kind<Step['step']>)(step, input);

/** The profile of what a step made. Only the columns that have new cells, or a new reading, are measured. */
export async function profileAfter(
  { session, table: before, profile, now }: StepInput,
  { table, settles = [] }: StepOutput,
  settingsOf: SettingsOf,
): Promise<Profile> {
  const placeOf = ({ table: stored, column }: Source) => `${stored.text}.${column.text}`;
  const unchanged = new Map(sourcesOf(before).map((source, index) => [placeOf(source), profile.variables[index]!]));
  const variables: ColumnMeasures[] = sourcesOf(table).map((source) => unchanged.get(placeOf(source))!);
  const stale = table.columns.flatMap((name, index) =>
    variables[index] && !settles.some(([settled]) => settled === name) ? [] : [index],
  );
  // A column in doubt is read as it was. Following the others, 7,522 would become 7522 once they had decimal points.
  const voters = profile.variables.filter(({ name }) => settingsOf(name).decimalMark !== '.');
  // What the file stored in a column is listed by place, and a step may add, drop or move columns.
  const storedTypes =
    profile.import.storedTypes &&
    table.columns.map((name) => profile.import.storedTypes![before.columns.indexOf(name)] ?? noStoredCells());
  const report = { ...profile.import, storedTypes };
  const usual = conventionsOf(report, voters, now);
  const conventionsAt = (index: number) => {
    const reading = profile.variables.find(({ name }) => name === table.columns[index])?.reading;
    const { decimalMark = usual.decimalMark, dateOrder } = reading ?? {};
    return { decimalMark, dateOrder: dateOrder === 'dmy' || dateOrder === 'mdy' ? dateOrder : usual.dateOrder };
  };
  const settingsAt = (index: number) => settingsOf(table.columns[index]!);
  const batches = [...Map.groupBy(stale, (index) => JSON.stringify(conventionsAt(index))).values()].flatMap((alike) =>
    batchesOf(alike, table),
  );
  await inParallel(batches, columnsAtOnce, async (batch) => {
    const conventions = { ...usual, ...conventionsAt(batch[0]!) };
    const measured = await measureColumns(session, readingOnly(table, batch), batch, settingsAt, conventions);
    for (const [place, index] of batch.entries()) variables[index] = measured[place]!;
  });
  const repeats =
    table.name === before.name ? profile.countDuplicateRows : await countDuplicateRows(session, table, variables);
  return assembleProfile({ ...profile, import: report, createdDate: now }, table, variables, settingsOf, repeats);
}
