import { describe, expect, test } from 'vitest';
import { asCsv, useAssay } from '../support/assay';
import { row, text, workbookOf } from '../support/workbook';

const { read } = useAssay();

const tables = {
  'with numbers': [
    ['part', 'bin', 'count', 'kilos'],
    ['nut', 'A', '3', '0.5'],
    ['cog', 'B', '5', '1.5'],
    ['pin', 'C', '8', '2'],
  ],
  'of text': [
    ['name', 'town', 'role', 'team'],
    ['Ann', 'Oslo', 'cook', 'red'],
    ['Bo', 'Graz', 'chef', 'blue'],
    ['Cy', 'Bern', 'host', 'green'],
  ],
  'of two text columns': [
    ['name', 'role'],
    ['Ann Lee', 'cook'],
    ['Bo Ray', 'chef'],
    ['Cy Orr', 'host'],
  ],
};
const prose = (count) =>
  Array.from({ length: count }, (_, line) => [
    `These figures were counted by team ${'ABCDEFGH'[line]}, after closing.`,
  ]);
const surroundings = {
  'a title': [[['Spring list']], []],
  'prose above and below': [prose(5), prose(6)],
  'short sentences right below': [[['Spring list']], [['Data may be incomplete.'], ['Ask Bo for more.']]],
  'prose set apart': [
    [...prose(2), [], ...prose(2), []],
    [[], ...prose(7)],
  ],
  'labelled details': [
    [['Spring list'], ['Prepared by:', 'Ann'], ['Date:', '2024-03-31']],
    [[], ['Checked by:', 'Bo'], ['Thank you']],
  ],
};
const typed = (rows) => rows.map((cells) => `${cells.join(';')}\n`).join('');
const padded = (rows, margin) => {
  const width = Math.max(...rows.map((cells) => cells.length));
  return asCsv(rows.map((cells) => Array.from({ length: margin + width }, (_, index) => cells[index - margin] ?? '')));
};

describe.each(Object.entries(tables))('a table %s', (_, table) => {
  const found = async (csv, margin = 0) => {
    const { columns, rows } = await read(csv);
    return [columns, ...rows].map((cells) => cells.slice(margin));
  };

  test.each(Object.entries(surroundings))('is found among %s', async (_, [above, below]) => {
    const all = [...above, ...table, ...below];
    expect(await found(typed(all)), 'typed').toEqual(table);
    expect(await found(padded(all, 0)), 'as a sheet').toEqual(table);
    expect(await found(padded(all, 1), 1), 'as a sheet with a margin').toEqual(table);
  });

  test('is found among sentences that hold its delimiter', async () => {
    const all = [...prose(3), ...table, [], ...prose(2)];
    expect(await found(typed(all).replaceAll(';', ','))).toEqual(table);
  });

  if (table[0].length === 2) return;

  test('is found under a title in two cells', async () => {
    for (const title of [
      ['Stock list', 'As of 31.03.2024'],
      ['Stock list', '', '', 'Printed 2024-03-31'],
    ]) {
      expect(await found(padded([title, ...table], 0))).toEqual(table);
      expect(await found(typed([title, ...table]))).toEqual(table);
    }
  });
});

test('names over groups of columns still join the header', async () => {
  const { columns } = await read('Person,,Size,\nfirst,last,cm,kg\nAnn,Lee,170,60\nBo,Ray,180,80\n');
  expect(columns).toEqual(['Person first', 'Person last', 'Size cm', 'Size kg']);
});

test('one name above cells with a comma in them is still the header', async () => {
  expect((await read('name\nLee, Ann\nRay, Bo\nOrr, Cy\n')).columns[0]).toBe('name');
});

test('a header whose second name is blank is not a title', async () => {
  const { columns, rows } = await read('name,\nAnn,cook\nBo,chef\nCy,host\n');
  expect([columns[0], rows.length]).toEqual(['name', 3]);
});

describe('a row of units that does not join the names', () => {
  const [header, ...body] = tables['with numbers'];

  test.each([',,-,kg', '-,-,pcs,-', 'Unit,,,kg', ',,,kg/m', ',,mV,', '----,---,-----,-----'])(
    '%s is skipped and named',
    async (units) => {
      const { columns, rows, notes } = await read(`${header}\n${units}\n${body.join('\n')}\n`);
      expect([columns, rows, notes]).toEqual([header, body, { units: [2] }]);
    },
  );

  test.each(['rod,,-,kg', ',,4,kg', ',,NA,NA', ',,,(4)', ',,-,-', 'EUR,M,-,-'])('%s is not one', async (first) => {
    expect((await read(`${header}\n${first}\n${body.join('\n')}\n`)).rows).toHaveLength(4);
  });
});

test.each([
  ['like the other numbers', 'order,buyer,paid\n#1001,Ann,5\n#1002,Bo,6\n#1003,Cy\n'],
  ['like the other titles', 'film,year\nAlien: Covenant,2017\nHeat,1995\nTron: Legacy,\n'],
  ['that is a question', 'film,year\nAlien,1979\nHeat,1995\nWho Framed Roger Rabbit?,\n'],
  ['that is a company', 'firm,town\nOak Works,Hull\nElm Tools,York\nLee and Sons Ltd.,\n'],
  ['after an empty line', 'name,town,age\n\nAnn Lee,Oslo,5\n\nBo Ray,Graz,6\n\nCy Orr,Bern\n'],
])('a last row that is cut short is data, %s', async (_, csv) => {
  expect((await read(csv)).rows).toHaveLength(3);
});

test('a name that ends in a colon may head one of two text columns', async () => {
  expect((await read('Question:,Answer\nWhy,Because\nWho,Me\n')).columns).toEqual(['Question:', 'Answer']);
});

test('a short table is found among lines that are not all sentences', async () => {
  const [above, below] = [
    'Stock report\nCounted in March, by the team.\nAll are provisional\n',
    'Ask Ann, or Bo.\nPage 1\n',
  ];
  const { columns, rows } = await read(`${above}\nitem;count\nnut;1\ncog;2\n\n${below}`);
  expect([columns, rows.length]).toEqual([['item', 'count'], 2]);
});

test('two columns of whole numbers under a title are not one of decimals', async () => {
  const body = Array.from({ length: 40 }, (_, index) => `${index},${index % 5}\n`).join('');
  expect((await read(`Prepared by Ann Lee\n\nid,qty\n${body}`)).columns).toEqual(['id', 'qty']);
});

test('rows that follow a note are data', async () => {
  const { rows } = await read('id,item,n\n1,nut,3\n2,cog,4\nNote: prices follow\n3,pin\n');
  expect(rows.at(-1)).toEqual(['3', 'pin', '']);
});

test('notes below a table are found though thousands of empty rows follow them', async () => {
  const { rows, notes } = await read(`id,item\n1,nut\n2,cog\n,\nCounted after closing,\n${',\n'.repeat(5000)}`);
  expect([rows.length, notes.footer]).toEqual([2, [5]]);
});

test('prose around the table of a sheet is skipped', async () => {
  const table = tables['of text'];
  const sheet = [...prose(4), ...table, ...prose(4)].map((cells) => row('<c/>', ...cells.map(text))).join('');
  const { columns, rows, notes } = await read(await workbookOf({ Staff: sheet }), { name: 'staff.xlsx' });
  expect([[columns, ...rows], notes.title, notes.footer]).toEqual([table, [1, 2, 3, 4], [9, 10, 11, 12]]);
});
