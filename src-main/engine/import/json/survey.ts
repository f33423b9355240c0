import { Lexer } from './lexer';

/** Where the records of a file that starts with `{` lie: one after another, in a list inside it, or in the one object. */
export type Survey = { kind: 'sequence' | 'object' } | { kind: 'list'; start: number; depth: number };

/** A list this long is the table, whatever follows it. */
const decisiveLength = 2 ** 24;

export async function survey(pieces: AsyncIterable<string>): Promise<Survey> {
  const lexer = new Lexer();
  let [offset, depth, roots, previous] = [0, 0, 0, ''];
  let open: { start: number; depth: number; ofObjects: boolean } | undefined;
  let longest = { start: 0, depth: 0, length: 0 };
  for await (const piece of pieces) {
    for (let index = 0; index < piece.length; index++) {
      const character = piece[index]!;
      if (!lexer.isCode(character) || character === '/') continue;
      if (character === '{' || character === '[') {
        if (depth++ === 0 && ++roots > 1) return { kind: 'sequence' };
        if (!open && character === '[') open = { start: offset + index + 1, depth, ofObjects: false };
        else if (open?.depth === depth - 1 && previous === '[' && character === '{') open.ofObjects = true;
      } else if ((character === '}' || character === ']') && depth-- === open?.depth) {
        const length = offset + index - open.start;
        if (open.ofObjects && length > longest.length) longest = { ...open, length };
        open = undefined;
      }
      previous = character;
    }
    offset += piece.length;
    if (open?.ofObjects && offset - open.start > decisiveLength) return { kind: 'list', ...open };
  }
  // A list further in may be one cell of a record, unless it is most of the file.
  return longest.depth === 2 || longest.length > offset / 2 ? { kind: 'list', ...longest } : { kind: 'object' };
}
