import type { Axis } from '../relations/relations';
import { shorten } from '../wording';

/** ECharts keeps the widths of texts, and of their parts, in a plain object: given `__proto__`, it changes every object. */
const inherited = new RegExp(Object.getOwnPropertyNames(Object.prototype).join('|'), 'g');

/** A user's text on one line. XML forbids control characters, and ECharts reads `{style|text}` as markup. */
export const plain = (text: string, length = 60): string =>
  shorten(text, length)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(inherited, (name) => `${name[0]}\u2060${name.slice(1)}`)
    .replace(/\{(?=\w+\|)/g, '{\u2060');

/** Reads as 1 or -1 only when it is that, and never as -0. */
export function formatCoefficient(value: number, digits = 3): string {
  const size = Math.abs(value);
  const text = (size > 1 - 1e-12 ? 1 : Math.min(size, 1 - 10 ** -digits)).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

const significant = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

/** A place on an axis, rounded for the eye. */
export function formatPosition(value: number, type: Axis['type']): string {
  if (type === 'date' || type === 'datetime') {
    const [day, time] = new Date(value).toISOString().split('T');
    return type === 'date' ? day! : `${day} ${time!.slice(0, 8)}`;
  }
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return value.toExponential(3);
  return (size >= 1000 ? whole : significant).format(value);
}
