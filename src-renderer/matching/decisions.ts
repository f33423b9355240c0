import type { MatchedGroup, MatchedRow, Matching } from '@shared/matching/matching';

/** What the user has said of one group. */
export interface Decision {
  size: number;
  survivor: number;
  rejected: boolean;
  rejectedRows: number[];
}

/** By the group's id. */
export type Decisions = Record<number, Decision>;

export const decisionOn = (decisions: Decisions, { id, size, survivor }: MatchedGroup): Decision =>
  decisions[id] ?? { size, survivor, rejected: false, rejectedRows: [] };

export const countRemovedBy = ({ size, rejected, rejectedRows }: Decision): number =>
  rejected ? 0 : size - 1 - rejectedRows.length;

export const countRemoved = ({ countSurplus }: Matching, decisions: Decisions): number =>
  Object.values(decisions).reduce((sum, one) => sum - (one.size - 1 - countRemovedBy(one)), countSurplus);

const countMissing = ({ faults }: MatchedRow) => faults.filter(({ kind }) => kind === 'missing').length;

/** Takes a row out of its group, or puts it back. The last that is left stays in. */
export function toggleRow(decision: Decision, { rows }: MatchedGroup, row: number): Decision {
  if (decision.rejectedRows.includes(row))
    return { ...decision, rejectedRows: decision.rejectedRows.filter((other) => other !== row) };
  const rejectedRows = [...decision.rejectedRows, row];
  const [fullest] = rows
    .filter((other) => !rejectedRows.includes(other.row))
    .sort((a, b) => countMissing(a) - countMissing(b));
  if (!fullest) return decision;
  return { ...decision, rejectedRows, survivor: decision.survivor === row ? fullest.row : decision.survivor };
}

/** As `matching.remove` takes them. */
export function asRemoval(decisions: Decisions) {
  const standing = Object.values(decisions).filter(({ rejected }) => !rejected);
  return {
    survivors: standing.map(({ survivor }) => survivor),
    rejectedRows: standing.flatMap(({ rejectedRows }) => rejectedRows),
    rejectedGroups: Object.entries(decisions).flatMap(([id, { rejected }]) => (rejected ? Number(id) : [])),
  };
}
