import type { MouseEvent } from 'react';

/**
 * For `onClickCapture`, where a click moves things about: the second half of a double click would land on whatever took
 * the button's place.
 */
export function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail <= 1) return;
  event.stopPropagation();
  event.preventDefault();
}
