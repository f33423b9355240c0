import type { DatasetStep, Misfit, StepEffect } from '@shared/steps/step';
import { counted, formatCount } from '@shared/wording';

export function describeEffect({ countChangedCells, countRemovedRows, countInvalid }: Partial<StepEffect>): string {
  const parts = [
    countChangedCells && `${counted(countChangedCells, 'cell')} changed`,
    countRemovedRows && `${counted(countRemovedRows, 'row')} removed`,
    countInvalid && `${counted(countInvalid, 'row')} could not be mended`,
  ];
  return parts.filter(Boolean).join(', ') || 'Nothing to change in this delivery';
}

export const describeUnmatched = (count: number): string =>
  `${formatCount(count)} not applied: ${count === 1 ? 'its row is' : 'their rows are'} absent or different`;

/** What became of a step on the delivery in use. */
export function describeState({ state, cause, effect }: DatasetStep, misfit: Misfit | null): string {
  if (state === 'off') return 'Switched off';
  if (state === 'waiting') return misfit ? 'Waiting for the step that does not fit' : 'Not run on this delivery yet';
  if (state === 'misfit') return `Does not fit. ${cause}`;
  return effect ? describeEffect(effect) : 'Applied by an earlier release';
}
