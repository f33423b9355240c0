import { parse } from 'jsonc-parser';
import { Lexer } from './lexer';

/** A list that lies in no other list. */
interface List {
  key: string;
  /** The offset just after its `[`. */
  start: number;
  depth: number;
  length: number;
  /** The character that starts its first item, or `]` if it has none. */
  opening?: string;
  /** How many commas its first item has at its own level. */
  commas: number;
  /** Kept only under a key that may name columns. */
  text?: string;
}

/** Where the records of a file that starts with `{` lie: one after another, in a list inside it, or in the one object. */
export type Survey = { kind: 'sequence' | 'object' } | { kind: 'list'; start: number; depth: number; names?: string[] };

/** A list this long is the table, whatever follows it. */
const decisiveLength = 2 ** 24;
const mostLists = 1000;
const columnsKey = /^(columns?|cols|fields|headers?|(column|col|field)[_ ]?(names|headers))$/i;
export const rowsKey = /^(data|rows|values|records|results?)$/i;

/** From `["a", "b"]` or `[{"name": "a"}, {"name": "b"}]`. */
function namesIn({ text }: List): string[] | undefined {
  const items = text === undefined ? [] : (parse(`[${text}`) as unknown[]);
  const names = items.map((item) => {
    if (typeof item !== 'object' || item === null) return item;
    const { name, title, label, text, field, id } = item as Record<string, unknown>;
    return name ?? title ?? label ?? text ?? field ?? id;
  });
  const areNames = names.length > 0 && names.every((name) => typeof name === 'string' || typeof name === 'number');
  return areNames ? names.map(String) : undefined;
}

/** Rows that are lists, with the names that another list gives their cells. */
function namedRows(lists: List[]): Survey | undefined {
  const named = lists.map(namesIn).filter((names) => names !== undefined);
  for (const { key, opening, commas, start, depth } of lists) {
    const isRows = rowsKey.test(key);
    const fitting = named.find(({ length }) => length === commas + 1) ?? (isRows ? named[0] : undefined);
    if (fitting && (opening === '[' || (opening === ']' && isRows)))
      return { kind: 'list', start, depth, names: fitting };
  }
  return undefined;
}

function choose(found: List[], fileLength: number): Survey {
  const lists = found.toSorted((a, b) => b.length - a.length);
  const keys = found.map(({ key }) => key).sort();
  // What pandas writes with its row labels is left to `unfold`.
  if (keys.join() === 'columns,data,index') return { kind: 'object' };
  const ofObjects = lists.filter(({ opening }) => opening === '{');
  const records = ofObjects.find(({ text }) => text === undefined);
  const named = namedRows(lists.filter(({ text, length }) => text !== undefined || length >= (records?.length ?? 0)));
  if (named) return named;
  const longest = records ?? ofObjects[0] ?? (lists.length === 1 && lists[0]!.opening === '[' ? lists[0] : undefined);
  // A list further in may be one cell of a record, unless it is most of the file.
  const isNear = longest?.depth === 2 && (longest.opening === '{' || rowsKey.test(longest.key));
  if (!longest || !(isNear || longest.length > fileLength / 2)) return { kind: 'object' };
  return { kind: 'list', start: longest.start, depth: longest.depth };
}

export async function survey(pieces: AsyncIterable<string>): Promise<Survey> {
  const lexer = new Lexer();
  let lists: List[] = [];
  let [offset, depth, roots, key, inFirstItem] = [0, 0, 0, '', false];
  let open: List | undefined;
  for await (const piece of pieces) {
    for (let index = 0; index < piece.length; index++) {
      const character = piece[index]!;
      const isCode = lexer.isCode(character) && character !== '/';
      if (!open && lexer.state === 'string' && (isCode || key.length < 100)) key = isCode ? '' : key + character;
      if (open?.text !== undefined && open.text.length < decisiveLength) open.text += character;
      if (!isCode) continue;
      if (open && !open.opening) [open.opening, inFirstItem] = [character, true];
      if (character === ',' && open && inFirstItem) {
        if (depth === open.depth) inFirstItem = false;
        else if (depth === open.depth + 1) open.commas++;
      } else if (character === '{' || character === '[') {
        if (depth++ === 0 && ++roots > 1) return { kind: 'sequence' };
        if (!open && character === '[')
          open = {
            key,
            start: offset + index + 1,
            depth,
            length: 0,
            commas: 0,
            text: columnsKey.test(key) ? '' : undefined,
          };
      } else if ((character === '}' || character === ']') && depth-- === open?.depth) {
        lists.push({ ...open, length: offset + index - open.start });
        if (lists.length > 2 * mostLists) lists = lists.sort((a, b) => b.length - a.length).slice(0, mostLists);
        open = undefined;
      }
    }
    offset += piece.length;
    if (open?.opening === '{' && offset - open.start > decisiveLength)
      return { kind: 'list', start: open.start, depth: open.depth };
  }
  return choose(lists, offset);
}
