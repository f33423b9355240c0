import { expect, test } from 'vitest';
import { piecesAlone, piecesOf } from '../../src-renderer/problems/difference';

const drawn = (pieces) => pieces.map(({ text, differs }) => (differs ? `[${text}]` : text)).join('');

test.each([
  ['Chicxgo', 'Chicago', 'Chic[x]go', 'Chic[a]go'],
  [' Oslo ', 'Oslo', '[ ]Oslo[ ]', 'Oslo'],
  ['12 kg', '12', '12[ kg]', '12'],
  ['Lisbon', 'Madrid', '[Lisbon]', '[Madrid]'],
  ['a😀b', 'a😁b', 'a[😀]b', 'a[😁]b'],
])('%j against %j', (text, other, left, right) => {
  expect([drawn(piecesOf(text, other)), drawn(piecesOf(other, text))]).toEqual([left, right]);
});

test('a difference deep in a long text stays in view', () => {
  const filler = 'word '.repeat(100);
  expect(drawn(piecesOf(`${filler}x${filler}`, `${filler}y${filler}`))).toMatch(/^.{30,60}\[x\].{30,60}$/);
  expect(drawn(piecesAlone(`${filler}\ufffd${filler}`))).toMatch(/^.{30,60}\[\ufffd\].{30,60}$/);
});

test('the pieces spell the text, and what is unmarked is the same on both sides', () => {
  const texts = Array.from({ length: 81 }, (_, n) => n.toString(3).replaceAll('2', ' '));
  const joined = (pieces) => pieces.map(({ text }) => text).join('');
  const unmarked = (a, b) => joined(piecesOf(a, b).filter(({ differs }) => !differs));
  for (const a of texts)
    for (const b of texts) expect([joined(piecesOf(a, b)), unmarked(a, b)]).toEqual([a, unmarked(b, a)]);
});
