import { AssayError } from '@shared/errors';
import { matchingLimits, type GroupOrder, type MatchedGroup } from '@shared/matching/matching';
import type { ParsedInput } from '@shared/procedures';
import { paced } from '../pace';
import type { ProfiledTable } from '../rows/filters';
import { fetchRows } from '../rows/page';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { isMissing } from '../values/missing';
import type { Groups } from './group';

/** `filled` is how many cells each member has that are not missing. */
export type Reviewed = Groups & { filled: number[] };

type Choices = Omit<ParsedInput<'matching.remove'>, 'datasetId' | 'matchingId'>;

export async function withFullness(session: Session, table: ProfiledTable, groups: Groups): Promise<Reviewed> {
  if (groups.rows.length === 0) return { ...groups, filled: [] };
  const ones = table.variables.map(({ reading }, column) => sql`(NOT ${isMissing(cell(column), reading)})::INTEGER`);
  const [filled] = await session.doubles(sql`SELECT list_sum([${ones}])::DOUBLE FROM ${table.name} ORDER BY rowid`);
  return { ...groups, filled: groups.rows.map((row) => filled![row]!) };
}

const membersOf = ({ starts }: Groups, group: number): number[] =>
  Array.from({ length: starts[group + 1]! - starts[group]! }, (_, place) => starts[group]! + place);

const fullest = ({ filled }: Reviewed, members: number[]): number =>
  members.reduce((best, member) => (filled[member]! > filled[best]! ? member : best));

export function outline(groups: Reviewed, group: number): { rows: number[]; probability: number; survivor: number } {
  const members = membersOf(groups, group);
  return {
    rows: members.map((member) => groups.rows[member]! + 1),
    probability: groups.weakest[group]!,
    survivor: groups.rows[fullest(groups, members)]! + 1,
  };
}

export function inOrder({ starts, weakest }: Groups, order: GroupOrder): number[] {
  const rank = {
    row: () => 0,
    leastSure: (group: number) => weakest[group]!,
    mostSure: (group: number) => -weakest[group]!,
    largest: (group: number) => starts[group]! - starts[group + 1]!,
  }[order];
  return weakest.map((_, group) => group).sort((a, b) => rank(a) - rank(b));
}

export async function withCells(
  session: Session,
  table: ProfiledTable,
  groups: Reviewed,
  wanted: number[],
): Promise<MatchedGroup[]> {
  const shown = wanted.map((group) => {
    const members = membersOf(groups, group);
    const first = members.slice(0, matchingLimits.rowsShownPerGroup);
    const survivor = fullest(groups, members);
    return first.includes(survivor) ? first : first.with(-1, survivor);
  });
  const ids = shown.flat().map((member) => groups.rows[member]!);
  ids.sort((a, b) => a - b);
  const fetched = await fetchRows(session, table, ids);
  const byNumber = new Map(fetched.map((row) => [row.row, row]));
  return wanted.map((group, place) => {
    const { rows, ...rest } = outline(groups, group);
    const cells = shown[place]!.map((member) => ({
      ...byNumber.get(groups.rows[member]! + 1)!,
      probability: groups.probabilities[member]!,
    }));
    return { id: rows[0]!, size: rows.length, ...rest, rows: cells };
  });
}

/**
 * The row that stays of each group and those that go, counted from 0. Choices that fit no group are refused, since they
 * were meant to save a row.
 */
export async function surplusRows(
  groups: Reviewed,
  choices: Choices,
  signal: AbortSignal,
): Promise<{ keep: number; remove: number[] }[]> {
  const survivors = new Set(choices.survivors);
  const rejectedGroups = new Set(choices.rejectedGroups);
  const rejectedRows = new Set(choices.rejectedRows);
  const numberOf = (member: number) => groups.rows[member]! + 1;
  const surplus = await paced(groups.weakest.keys(), signal, (group) => {
    const all = membersOf(groups, group);
    const id = numberOf(all[0]!);
    const chosen = new Set(all.filter((member) => survivors.delete(numberOf(member))));
    const members = all.filter((member) => !rejectedRows.delete(numberOf(member)));
    if (chosen.size > 1) throw new AssayError('invalid_input', `The group of row ${id} has more than one survivor.`);
    if (rejectedGroups.delete(id) || members.length < 2) return [];
    const survivor = members.find((member) => chosen.has(member)) ?? fullest(groups, members);
    const remove = members.filter((member) => member !== survivor).map((member) => groups.rows[member]!);
    return [{ keep: groups.rows[survivor]!, remove }];
  });
  const [strayRow] = [...survivors, ...rejectedRows];
  if (strayRow) throw new AssayError('invalid_input', `Row ${strayRow} is in no group of duplicates.`);
  const [strayGroup] = rejectedGroups;
  if (strayGroup) throw new AssayError('invalid_input', `No group of duplicates begins at row ${strayGroup}.`);
  return surplus.flat();
}
