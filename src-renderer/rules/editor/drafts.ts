import { toFailure } from '@shared/errors';
import type { Breakage } from '@shared/rules/procedures';
import type { Rule } from '@shared/rules/rule';
import pLimit from 'p-limit';
import { create } from 'zustand';
import { notifyFailure } from '../../components/notify';
import { usePlace } from '../../state/navigation';
import { refetch } from '../../state/query-client';
import { call } from '../../transport';
import { blankSheet, keys } from '../sample/sheet';
import type { Edit, Work } from './edits';

export interface Draft extends Work {
  /** The `updatedAt` of the stored rule that this follows from. */
  basedOn: string;
  unsaved: boolean;
  /** Why the last save failed. */
  failure?: string;
}

/** By rule. They outlive the editor, so that neither sample rows nor an edit that failed to save go with it. */
export const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));

const saveDelay = 500;
const timers = new Map<string, number>();

const update = (ruleId: string, change: Partial<Draft>) =>
  useDrafts.setState(({ [ruleId]: draft }) => ({ [ruleId]: draft && { ...draft, ...change } }));

/** Starts from the stored rule, unless the draft in memory is at least as recent. */
export function openDraft({ id, draft, published, updatedAt }: Rule): void {
  const open = useDrafts.getState()[id];
  if (open && (open.unsaved || open.basedOn >= updatedAt)) return;
  const rule = (draft ?? published)!;
  const join = rule.kind === 'CROSS_TABLE' ? (rule.examples?.join ?? keys) : undefined;
  const sheet = { ...(rule.examples ?? blankSheet), join };
  useDrafts.setState({ [id]: { rule, sheet, basedOn: updatedAt, unsaved: false } });
}

export function editDraft(ruleId: string, edit: Edit): void {
  const before = useDrafts.getState()[ruleId]!;
  const { rule, sheet } = edit(before);
  if (rule === before.rule) return update(ruleId, { sheet });
  update(ruleId, { rule, sheet, unsaved: true });
  clearTimeout(timers.get(ruleId));
  timers.set(
    ruleId,
    window.setTimeout(() => saveQuietly(ruleId), saveDelay),
  );
}

// Publish may be pressed during an autosave. A second save of the same draft would look like someone else's edit.
const oneAtATime = pLimit(1);
const saveDraft = (ruleId: string) => oneAtATime(save, ruleId);

async function save(ruleId: string): Promise<void> {
  clearTimeout(timers.get(ruleId));
  const draft = useDrafts.getState()[ruleId];
  if (!draft?.unsaved) return;
  try {
    const { updatedAt } = await call('rules.save', { ruleId, definition: draft.rule });
    const unsaved = useDrafts.getState()[ruleId]?.rule !== draft.rule;
    update(ruleId, { basedOn: updatedAt, unsaved, failure: undefined });
  } catch (error) {
    update(ruleId, { failure: toFailure(error).message });
    throw error;
  }
}

/** The editor shows a failure itself, so it is announced only once the user has left. */
export const saveQuietly = (ruleId: string): void =>
  void saveDraft(ruleId).catch((error) => {
    if (usePlace.getState()?.id !== ruleId) notifyFailure(error, 'The draft of a rule was not saved');
  });

/** What would stop working if the draft were published. */
export async function breakagesOfDraft(ruleId: string): Promise<Breakage[]> {
  await saveDraft(ruleId);
  return call('rules.breakages', { ruleId });
}

export async function publishDraft(ruleId: string, force = false): Promise<void> {
  await saveDraft(ruleId);
  update(ruleId, { basedOn: (await call('rules.publish', { ruleId, force })).updatedAt });
  await refetch('rules.list');
}

export async function discardDraft(ruleId: string): Promise<void> {
  // There may be nothing stored to discard yet, and a save that is under way must not land afterwards.
  await Promise.allSettled([saveDraft(ruleId)]);
  const rule = await call('rules.discardDraft', { ruleId });
  useDrafts.setState({ [ruleId]: undefined });
  openDraft(rule);
}

export async function deleteRule(ruleId: string): Promise<void> {
  await call('rules.delete', { ruleId });
  useDrafts.setState({ [ruleId]: undefined });
}

window.addEventListener('beforeunload', () => Object.keys(useDrafts.getState()).forEach(saveQuietly));
