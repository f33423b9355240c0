/** Control characters, soft hyphens, zero-width spaces and direction marks. Joiners stay: scripts and emoji need them. */
const invisible = /(?![\t-\r\x85])[\p{Cc}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

export const visible = (text: string): string => text.replace(invisible, '');

/** A code as it would be typed on an English keyboard: full-width forms and typographic dashes become ASCII. */
export const typed = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text.trim()
    : visible(text)
        .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
        .replace(/[\p{Pd}\u2212]/gu, '-')
        .replace(/\s/g, ' ')
        .trim();

/** Takes off what a spreadsheet adds to a code of digits: an apostrophe before it, or `.0` after it. */
export const typedDigits = (text: string): string =>
  typed(text)
    .replace(/^'/, '')
    .replace(/^(\d+)\.0$/, '$1');

export const reformatted = { REFORMATTED: 'It was rewritten in the standard form.' };
