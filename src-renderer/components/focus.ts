import type { KeyboardEvent } from 'react';

/** For `onKeyDown` of a group of controls. `moves` gives how far along them each key takes the focus. */
export function moveFocus(event: KeyboardEvent<HTMLElement>, moves: Record<string, number>, selector = 'button'): void {
  const by = moves[event.key];
  if (!by) return;
  event.preventDefault();
  const controls = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const from = controls.indexOf(event.target as HTMLElement);
  controls[Math.max(0, Math.min(controls.length - 1, from + by))]?.focus();
}

/** A `ref` for the chosen item of a list that scrolls. */
export const bringIntoView = (item: HTMLElement | null): void => void item?.scrollIntoView({ block: 'nearest' });
