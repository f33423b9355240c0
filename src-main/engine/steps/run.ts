import type { Profile } from '@shared/columns/profile';
import type { Step } from '@shared/steps/step';
import { remeasure, withDuplicatesCounted, type SettingsOf } from '../profile/profile';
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
  const measured = new Map(sourcesOf(before).map((source, index) => [placeOf(source), profile.variables[index]!]));
  const variables = sourcesOf(table).map((source) => measured.get(placeOf(source))!);
  const stale = table.columns.flatMap((name, index) =>
    variables[index] && !settles.some(([settled]) => settled === name) ? [] : [index],
  );
  const known = { ...profile, createdDate: now, variables };
  const revised = await remeasure(session, readingOnly(table, stale), known, stale, settingsOf);
  return table.name === before.name ? revised : withDuplicatesCounted(session, table, revised);
}
