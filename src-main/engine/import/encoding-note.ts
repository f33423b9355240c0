import { encodings, type EncodingChoice } from '@shared/import/import';
import { decoderFor } from './decoder';
import type { Notes } from './notes';

const [mostWords, longestWord] = [4, 16];
/** The letters that run up to and on from a character beyond ASCII. */
const nonAsciiWord = new RegExp(`[\\w.]{0,${longestWord / 2}}\\P{ASCII}[\\w.\\P{ASCII}]{0,${longestWord / 2}}`, 'gu');
/** What a decoder gives for bytes that its encoding does not use. */
const unusedByte = /[\ufffd\x80-\x9f]/;

/** A few words, each of which shows a character that those before it do not. */
function sampleOf(text: string): string {
  const words: string[] = [];
  for (const [word] of text.matchAll(nonAsciiWord)) {
    const shown = words.join('');
    if (word.match(/\P{ASCII}/gu)!.some((letter) => !shown.includes(letter))) words.push(word);
    if (words.length === mostWords) break;
  }
  return words.join(', ');
}

/**
 * Notes that a file may have been read in the wrong encoding, with how its text looks in each that it could be in.
 * `unicode` is the encoding that the bytes show it to be in, where another was given.
 */
export function noteEncoding(notes: Notes, bytes: Buffer, used: string, unicode?: string): void {
  const others = unicode ? [unicode] : Object.keys(encodings).filter((name) => !name.startsWith('UTF-16'));
  const choices: EncodingChoice[] = [];
  for (const encoding of [used, ...others]) {
    const text = decoderFor(encoding).write(bytes);
    const sample = sampleOf(text);
    // Other encodings hardly ever make a character of UTF-8 by chance, so a few stray bytes do not rule it out.
    const fits = encoding === 'UTF-8' ? /[^\p{ASCII}\ufffd]/u.test(text) : !unusedByte.test(text);
    const isPossible = encoding === used || encoding === unicode || fits;
    if (isPossible && !choices.some((choice) => choice.sample === sample)) choices.push({ encoding, sample });
  }
  const cause = unicode
    ? `The file is in ${unicode}, but was read as`
    : 'The file does not say what its encoding is, and was read as';
  const message = `${cause} ${used}. If “${choices[0]!.sample}” looks wrong, choose another encoding.`;
  notes.add(unicode ? 'wrong_encoding' : 'encoding', message, 1, { choices });
}
