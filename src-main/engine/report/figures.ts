import type { ColumnType, Scalar } from '@shared/profile';
import { formatCount, formatScore, shorten } from '@shared/wording';
import { isTemporal } from '../values/value';
import { markup, type Content, type Html } from './html';

export const score = (value: number | null): string => (value === null ? '–' : formatScore(value));

/** A zero is greyed, so that the eye lands on trouble. */
export const count = (value: number): Content =>
  value === 0 ? markup`<span class="faint">0</span>` : formatCount(value);

/** Two decimals or six significant digits, whichever is more. */
export const rounded = (value: number): number =>
  Number(Math.abs(value) >= 1e4 ? value.toFixed(2) : value.toPrecision(6));

export const shown = (value: Scalar, type: ColumnType): string =>
  isTemporal(type)
    ? String(value)
        .replace('T', ' ')
        .replace(/ 00:00:00Z?$/, '')
    : String(value);

/** A cell's text, with its spaces kept. */
export const cellText = (text: string, length = 60): Html =>
  text === ''
    ? markup`<i class="muted">blank</i>`
    : markup`<code>${shorten(text.replace(/\r\n?|\n/g, '↵'), length)}</code>`;
