import { formatCount, formatScore, shorten } from '@shared/wording';
import { markup, type Content, type Html } from './html';

export const score = (value: number | null): string => (value === null ? '–' : formatScore(value));

/** A zero is greyed, so that the eye lands on trouble. */
export const count = (value: number): Content =>
  value === 0 ? markup`<span class="faint">0</span>` : formatCount(value);

/** A cell's text, with its spaces kept. */
export const cellText = (text: string, length = 60): Html =>
  text === ''
    ? markup`<i class="muted">blank</i>`
    : markup`<code>${shorten(text.replace(/\r\n?|\n/g, '↵'), length)}</code>`;
