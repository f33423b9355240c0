import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { countUnreadLines } from '../../src-shared/import/import';
import { useAssay } from '../support/assay';

const { read, call, write, load, finish, path } = useAssay();

describe('a line with too many cells', () => {
  test.each([
    ['in a plain file', 'id,name\n1,Ann\n2,Lee, Bo,x\n3,Cy\n4,Di\n', 2],
    ['where every line ends in a delimiter', 'id,name,\n1,Ann,\n2,Lee, Bo,\n3,Cy,\n4,Di,\n', 1],
    ['in a file with no header', '1,5\n2,6,7\n3,8\n4,9\n', 1],
    ['beside a nameless column that other rows fill', 'id,name,\n1,Ann,a\n2,Lee, Bo,b\n3,Cy,c\n4,Di,\n', 1],
  ])('has its extra cells in overflow columns %s', async (_, text, count) => {
    const { report, notes } = await read(text);
    expect([report.countOverflowColumns, notes.long_row.length]).toEqual([count, 1]);
  });

  test('is named as one when its last cell is blank', async () => {
    const { report, notes, columns } = await read('id,name,town,memo\n1,Ann,Oslo,new\n2,Lee, Bo,Graz,\n3,Cy,Bern,\n');
    expect([notes, columns.length, report.countOverflowColumns]).toEqual([{ long_row: [3] }, 4, undefined]);
    expect(report.notes[0].message).toMatch(/too many cells; values may be in the wrong columns/);
  });
});

const numbered = (count, row) => Array.from({ length: count }, (_, index) => row(index + 1));
const joined = (lines) => `${lines.join('\n')}\n`;

describe('one stray line changes no other row', () => {
  const tables = {
    typed: ['id,item,price', ...numbered(14, (n) => `${n},${n % 2 ? `\\\\depot\\bay${n}` : "'t Zand"},${n}.50`)],
    text: [
      'name,town,team',
      ...numbered(14, (n) => `Ann ${'bcdefghijklmnop'[n]},"Bern, BE",${n % 2 ? 'red' : 'blue'}`),
    ],
    trailing: ['id,item,price', ...numbered(14, (n) => `${n},bolt,${n}.50,`)],
    padded: ['id, item, price', ...numbered(14, (n) => `${n}, bolt, ${n}.50`)],
    semicolons: ['id;item;price', ...numbered(14, (n) => `${n};bolt;${n},50`)],
    rowNames: ['"h","w"', ...numbered(14, (n) => `"r${n}",${n},${n}.5`)],
  };
  const strays = [
    '99',
    'see below',
    '99,odd',
    '99,a,b,c',
    '99,a,b,c,d,e,f',
    '99,"open,1',
    '99,closed",1',
    '"',
    "99,'a, b',1",
    '99,"a \\"b\\", c",1',
    '99," spaced",1',
    '99;a;1',
    '99\ta\t1\tb\tc',
  ];

  test.each(Object.entries(tables))('in the %s table', { timeout: 120_000 }, async (name, [header, ...lines]) => {
    const preview = async (all) => call('imports.preview', { file: { path: write(joined(all)) } });
    const clean = await preview([header, ...lines]);
    const width = clean.columns.length;
    for (const stray of strays) {
      // Words right below a header that is narrower than the rows cannot be told from a header below a title.
      for (const place of [name === 'rowNames' ? 1 : 0, 7]) {
        const { columns, rows } = await preview([header, ...lines.toSpliced(place, 0, stray)]);
        const others = rows.toSpliced(place, 1).map((cells) => cells.slice(0, width));
        expect([columns.slice(0, width), others], `${stray} at ${place}`).toEqual([clean.columns, clean.rows]);
      }
    }
  });

  test('a value that spills into the empty cell after a trailing delimiter makes a long line', async () => {
    const { notes, report } = await read(
      joined(['id,item', ...numbered(9, (n) => (n === 4 ? '4,nut,M8' : `${n},nut,`))]),
    );
    expect([notes, report.countOverflowColumns]).toEqual([{ long_row: [5] }, 1]);
  });
});

describe('a stray quote that a later inch mark closes', () => {
  const items = (closing) => (n) =>
    n === 3 ? '"Lead' : n === closing ? 'Screen 27"' : `Part ${'xyz'[n % 3]}${'q'.repeat(n)}`;

  test.each([5, 9, 60])('does not swallow the rows up to row %i', async (closing) => {
    const { rows, notes } = await read(joined(['id,item', ...numbered(60, (n) => `${n},${items(closing)(n)}`)]));
    expect(rows).toEqual(numbered(60, (n) => [String(n), items(closing)(n)]));
    expect(notes).toEqual({ stray_quote: [4] });
  });

  test('is named, and its lines count as unread, where the columns cannot tell', async () => {
    const text = joined(['maker,item', ...numbered(9, (n) => `Firm ${'a'.repeat(n)},${items(5)(n)}`)]);
    const { report, notes } = await read(text);
    expect([notes, countUnreadLines(report)]).toEqual([{ rows_in_cell: [4] }, 3]);
    expect((await read(text, { settings: { quote: '"' } })).notes).toEqual({});
    expect((await read(text, { settings: { quote: '' } })).rows).toHaveLength(9);
  });

  test('is not looked for once the quote is given, and is otherwise in the saved report', async () => {
    const cell = 'list\n1,nut\n2,cog';
    const text = `id,item\n1,"${cell}"\n2,pin\n3,rod\n`;
    expect((await read(text, { settings: { quote: '"' } })).rows[0]).toEqual(['1', cell]);
    const { id } = await load('book,authors\nX,"Eds\nOrr,Cy\nLee,Ann"\nY,Kim\nZ,Wu\n');
    const target = path('report.csv');
    await finish(call('imports.saveReport', { datasetId: id, path: target }));
    expect(readFileSync(target, 'utf8')).toContain('rows_in_cell');
  });

  test('is not seen in a list of names, and a list in other words is never cut up', async () => {
    const authors = 'Editors\nOrr, Cy\nLee, Ann\nRoe, Sam\nRay, Bo';
    const named = await read(`book,authors\nX,"${authors}"\nY,Kim\nZ,Wu\n`);
    expect([named.rows[0], named.notes]).toEqual([['X', authors], {}]);
    const tight = await read(`book,authors\nX,"${authors.replaceAll(', ', ',')}"\nY,Kim\nZ,Wu\n`);
    expect([tight.rows.length, tight.notes]).toEqual([3, { rows_in_cell: [2] }]);
  });

  test('is not seen in an address whose lines have commas', async () => {
    const address = '4 Mill Lane\nFlat 2, Block B\nLeeds, UK';
    const { rows, notes } = await read(`id,address\n1,"${address}"\n2,Hull\n3,York\n`);
    expect([rows[0], notes]).toEqual([['1', address], {}]);
  });
});
