import { flushSync } from 'react-dom';
import { create } from 'zustand';

export const panelId = 'steps-panel';
export const buttonId = 'steps-button';

/** Whether the panel is open. It stays so from one tab or dataset to the next. */
export const usePanelOpen = create(() => false);

/** Moves the focus to the panel or, while that is closed, to its button. */
export const focusSteps = (): void => document.getElementById(usePanelOpen.getState() ? panelId : buttonId)?.focus();

export function setPanelOpen(open: boolean): void {
  flushSync(() => usePanelOpen.setState(open, true));
  focusSteps();
}
