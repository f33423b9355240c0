import iconv from 'iconv-lite';
import type { Detector } from './detector';

const continuation = '[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** UTF-8 that was read as Windows-1252, a replacement character, or a control character. Valid in both JavaScript and DuckDB. */
export const garbledPattern = `[ÂÃÅÄÐÑ]${continuation}|â${continuation}{2}|[\ufffd\\x00-\\x08\\x0e-\\x1f\\x7f-\\x9f]`;
const isGarbled = new RegExp(garbledPattern);
/** An accent that belongs on no letter of a Latin word is what is left of a wrong decoding. */
const strayMark = /[a-z][\u0316-\u0322\u0329-\u032c\u0332-\u036f]/i;
/** IRMÃ” and PÅ… are words in capitals with a mark after them. */
const wordEnd = /(?<=[A-Z])[ÃÅÄ][”’»…](?![\p{L}\p{N}])/gu;

export const garbled: Detector =
  () =>
  ({ text }) => {
    if (!isGarbled.test(text.replace(wordEnd, '')) && !strayMark.test(text)) return undefined;
    const bytes = iconv.encode(text, 'windows-1252');
    const corrected = bytes.toString();
    const undone = iconv.decode(bytes, 'windows-1252') === text && !isGarbled.test(corrected);
    return {
      kind: 'garbled',
      confidence: 0.97,
      reason: undone
        ? 'It is UTF-8 that was read as Windows-1252.'
        : 'It holds characters that a wrong encoding leaves behind.',
      suggestion: undone ? corrected : null,
    };
  };
