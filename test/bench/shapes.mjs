import { closeSync, openSync, writeFileSync } from 'node:fs';
import { seeded } from '../support/seeded.mjs';

const words = 'the order came late and was left by a door in rain so we ask for another one café naïve'.split(' ');
const [firstDay, day] = [Date.UTC(2019, 0, 1), 86_400_000];

/** Each gives one cell, from a source of chance and the number of the row. */
const cells = {
  small: ({ below }) => below(100),
  large: ({ below }) => below(1e9),
  money: ({ normal }) => (25 * Math.exp(normal())).toFixed(2),
  measure: ({ normal }) => normal().toFixed(6),
  sparse: ({ random, below }) => (random() < 0.2 ? 'NA' : below(1000)),
  category: ({ skewed }) => skewed(words),
  flag: ({ random }) => random() < 0.3,
  date: ({ below }) => new Date(firstDay + below(2500) * day).toISOString().slice(0, 10),
  code: ({ below }) => `K${String(below(5000)).padStart(5, '0')}`,
  prose: ({ below, pick }) => `"${Array.from({ length: 100 + below(300) }, () => pick(words)).join(' ')}, thanks"`,
  serial: (_, row) => row,
  moment: ({ below }, row) => new Date(firstDay + (60 * row + below(60)) * 1000).toISOString().slice(0, 19),
  address: ({ pick }, row) => `${pick(words)}.${row}@example.org`,
  token: ({ below }, row) => `${below(2 ** 30).toString(16)}-${row.toString(16)}`,
  fraction: ({ below }, row) => `${row}.${below(1000)}`,
};

/** How many columns each shape of table has, and the kinds that they take in turn. */
const shapes = {
  wide: [2000, 'small money category measure flag date code sparse'],
  text: [4, 'serial prose category prose'],
  distinct: [10, 'serial moment address token fraction'],
  numbers: [20, 'small large money measure'],
};

/** Writes a table of one of the shapes, the same on every run. */
export function writeShape(path, shape, rows) {
  const [width, kindList] = shapes[shape];
  const kinds = kindList.split(' ');
  const columns = Array.from({ length: width }, (_, index) => kinds[index % kinds.length]);
  const chance = seeded(1);
  const file = openSync(path, 'w');
  let text = `${columns.map((kind, index) => `${kind}_${index + 1}`).join(',')}\n`;
  for (let row = 1; row <= rows; row++) {
    text += `${columns.map((kind) => cells[kind](chance, row)).join(',')}\n`;
    if (text.length < 2 ** 22 && row < rows) continue;
    writeFileSync(file, text);
    text = '';
  }
  closeSync(file);
}
