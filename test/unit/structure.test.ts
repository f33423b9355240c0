import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';

const { read, load, call, finish, path, write } = useAssay();

const columns = ['tool', 'shelf', 'stock'];
const rows = [
  ['saw', 'B, top', '12'],
  ['file', 'C', '7'],
  ['clé', 'A', '30'],
];
const clean = 'tool,shelf,stock\nsaw,"B, top",12\nfile,C,7\nclé,A,30\n';

describe('a file saved another way reads like the clean one', () => {
  test.each([
    ['as it is', clean, {}],
    ['with semicolons', 'tool;shelf;stock\nsaw;B, top;12\nfile;C;7\nclé;A;30\n', {}],
    ['with tabs', 'tool\tshelf\tstock\nsaw\tB, top\t12\nfile\tC\t7\nclé\tA\t30\n', {}],
    ['with pipes', 'tool|shelf|stock\nsaw|B, top|12\nfile|C|7\nclé|A|30\n', {}],
    ['with spaces', 'tool shelf stock\nsaw "B, top" 12\nfile C 7\nclé A 30\n', {}],
    ['aligned with spaces', 'tool  shelf     stock\nsaw   "B, top"  12\nfile  C         7\nclé   A         30\n', {}],
    ['with grave accents', clean.replaceAll('"', '`'), {}],
    ['with single quotes', clean.replaceAll('"', "'"), {}],
    ['with a space after each comma', 'tool, shelf, stock\nsaw, "B, top", 12\nfile, C, 7\nclé, A, 30\n', {}],
    ['with CRLF', clean.replaceAll('\n', '\r\n'), {}],
    ['with CR', clean.replaceAll('\n', '\r'), {}],
    ['with every line end', 'tool,shelf,stock\rsaw,"B, top",12\r\nfile,C,7\nclé,A,30\r', {}],
    ['with no final line end', clean.trimEnd(), {}],
    ['with a byte-order mark', `\ufeff${clean}`, {}],
    ['in ISO-8859-1', iconv.encode(clean, 'latin1'), { encoding: 1 }],
    ['in UTF-16LE', iconv.encode(`\ufeff${clean}`, 'utf16le'), {}],
    ['in UTF-16BE', iconv.encode(`\ufeff${clean}`, 'utf16be'), {}],
    ['gzipped', gzipSync(clean), {}],
    ['with spaces around names', clean.replace('tool,shelf,stock', ' tool,shelf ,stock '), {}],
    ['with a sep= line', 'sep=^\ntool^shelf^stock\nsaw^B, top^12\nfile^C^7\nclé^A^30\n', { title: [1] }],
    ['with a title', `Workshop stock\n${clean}`, { title: [1] }],
    ['with a padded title and a gap', `Workshop stock,,\n,,\n${clean}`, { title: [1, 2] }],
    ['with a title wider than the table', `Counted Monday, 3 May, by Ann, Bo, and Cy\n${clean}`, { title: [1] }],
    ['with a block of details', `Site,North\nCounted,2024-05-03\n\n${clean}`, { title: [1, 2, 3] }],
    ['with comments', `# made by stockd\n# version 2, draft\n${clean}`, { title: [1, 2] }],
    ['with a quote in its title', `"Draft stock\n${clean}`, { title: [1] }],
    ['with empty rows', clean.replace('file', '\n,,\n  \nfile') + '\n', { empty_row: [3, 4, 5, 8] }],
    ['with a note below', `${clean}\nCounted after closing\n`, { empty_row: [5], footer: [6] }],
    ['with a source below', `${clean}Source: the ledger, page 4\n`, { footer: [5] }],
    ['in a Markdown fence', `\`\`\`csv\n${clean}\`\`\`\n`, { title: [1], footer: [6] }],
    ['with totals below', `${clean}Total,,49\n`, { totals: [5] }],
    ['with its header repeated', clean.replace('file', 'tool,shelf,stock\nfile'), { repeated_header: [3] }],
    [
      'joined to another file',
      `\ufeff${clean.replace('file', '\ufefftool,shelf,stock\nfile')}`,
      { repeated_header: [3] },
    ],
    ['with trailing delimiters', clean.replaceAll('\n', ',\n'), { trailing_delimiter: 1 }],
    ['with trailing delimiters on rows alone', clean.replace(/(\d)\n/g, '$1,\n'), { trailing_delimiter: 1 }],
    ['with one trailing delimiter', clean.replace('7', '7,'), { long_row: [3] }],
    ['with one row in semicolons', clean.replace('file,C,7', 'file;C;7'), { other_delimiter: [3] }],
  ])('%s', async (_, bytes, notes) => {
    const result = await read(bytes);
    expect({ columns: result.columns, rows: result.rows, notes: result.notes }).toEqual({ columns, rows, notes });
  });
});

describe('headers', () => {
  test.each([
    ['blank and repeated names get distinct ones', 'a,,a,a_2,a\n1,2,3,4,5\n', ['a', 'column_2', 'a_3', 'a_2', 'a_4']],
    ['names that differ only in case both stay', 'Id,id\n1,2\n', ['Id', 'id']],
    ['names are only text', 'rowid,"x"";--",constructor\n1,2,3\n', ['rowid', 'x";--', 'constructor']],
    ['a row of units joins the names', 'item,price,tax\n,$,\nsaw,5,1\nrod,7,2\n', ['item', 'price $', 'tax']],
    ['numbers are not a header', '1,2,3\n4,5,6\n', ['column_1', 'column_2', 'column_3']],
    ['nor is a row like the rest', 'Ann,2024-01-05,3.5\nBo,2024-02-01,4\n', ['column_1', 'column_2', 'column_3']],
    ['nor is a row of addresses', 'Ann,ann@example.com\nBo,bo@example.com\n', ['column_1', 'column_2']],
    ['a marker does not make data a header', 'a,NA,1\nb,2,3\nc,4,5\n', ['column_1', 'column_2', 'column_3']],
    ['years can be', 'region,1999,2000,2001\nEast,5,6,7\nWest,8,9,10\n', ['region', '1999', '2000', '2001']],
    ['dates can be', 'region,2024-01-01,2024-02-01\nEast,5,6\nWest,8,9\n', ['region', '2024-01-01', '2024-02-01']],
    ['words over words are', 'first,last\nAnn,Lee\nBo,Ray\n', ['first', 'last']],
    [
      'a name over a group carries',
      'shop,Sales,,Costs,\n,Q1,Q2,Q1,Q2\nA,1,2,3,4\nB,5,6,7,8\n',
      ['shop', 'Sales Q1', 'Sales Q2', 'Costs Q1', 'Costs Q2'],
    ],
    ['units join their names', 'time,mass\n(s),(kg)\n1,2.5\n2,2.6\n', ['time (s)', 'mass (kg)']],
    ['a first row of one repeated word is data', 'shop,may,june\nA,shut,shut\nB,1,2\nC,3,4\n', ['shop', 'may', 'june']],
    ["R's row names get a column", '"h" "w"\n"a" 1 2\n"b" 3 4\n', ['column_1', 'h', 'w']],
  ])('%s', async (_, text, names) => expect((await read(text)).columns).toEqual(names));

  test('a header alone is a table with no rows', async () => {
    const { columns, profile } = await read('a,b\n');
    expect(columns).toEqual(['a', 'b']);
    expect(profile).toMatchObject({ countRows: 0, profileScore: null, pctMissing: null });
  });

  test('what the user says wins', async () => {
    expect((await read('a,b\nc,d\n', { settings: { headerRows: 0 } })).rows).toHaveLength(2);
    expect((await read('1,2\n3,4\n', { settings: { headerRows: 1 } })).columns).toEqual(['1', '2']);
    expect((await read(`${clean}Total,,49\n`, { settings: { keepFooter: true } })).rows).toHaveLength(4);
    expect((await read('a;b,c\n1;2,3\n', { settings: { delimiter: ',' } })).columns).toEqual(['a;b', 'c']);
  });
});

describe('a bad line never costs its neighbours', () => {
  test.each([
    ['2,"nail,5', ['2', '"nail', '5'], 'stray_quote'],
    ['2,nail,"', ['2', 'nail', '"'], 'stray_quote'],
    ['2,"3" nail, bent",5', ['2', '3" nail, bent', '5'], 'stray_quote'],
    ['2,"a \\"big\\", nail",5', ['2', 'a "big", nail', '5'], undefined],
    ['2,3" nail,5', ['2', '3" nail', '5'], undefined],
    ['2,nail', ['2', 'nail', ''], 'short_row'],
    ['2', ['2', '', ''], 'short_row'],
  ])('%s', async (line, cells, kind) => {
    const { rows, notes } = await read(`id,item,n\n1,"pin, small",4\n${line}\n3,"tack",6\n4,rod,7\n`);
    expect(rows).toEqual([['1', 'pin, small', '4'], cells, ['3', 'tack', '6'], ['4', 'rod', '7']]);
    expect(notes).toEqual(kind ? { [kind]: [3] } : {});
  });

  test('a quote after a space opens a cell of several lines only where spaces are padding', async () => {
    const text = 'x,y,z\n1,2,3\n,, "\naaa"\n4,5,6\n';
    const padded = await read(text, { settings: { skipSpaces: true } });
    expect([padded.rows, padded.notes]).toEqual([
      [
        ['1', '2', '3'],
        ['', '', '\naaa'],
        ['4', '5', '6'],
      ],
      {},
    ]);
    const plain = await read(text);
    expect(plain.rows).toEqual([
      ['1', '2', '3'],
      ['', '', ' "'],
      ['aaa"', '', ''],
      ['4', '5', '6'],
    ]);
    expect(plain.notes).toEqual({ short_row: [4] });
  });

  test('extra cells go to added columns', async () => {
    const { columns, rows, notes } = await read('a,b\n1,"x\ny"\n2,y,p,q\n3,z\n');
    expect(columns).toEqual(['a', 'b', 'column_3', 'column_4']);
    expect(rows).toEqual([
      ['1', 'x\ny', '', ''],
      ['2', 'y', 'p', 'q'],
      ['3', 'z', '', ''],
    ]);
    expect(notes).toEqual({ long_row: [4] });
  });

  test('a fault far into a large file is found, with its line and text', async () => {
    const lines = Array.from({ length: 60_000 }, (_, index) => `${index},some words,${index % 7}`);
    lines[59_990] = '59990,"söme words,0';
    const { profile, report } = await read(`id,text,n\n${lines.join('\n')}\n`);
    expect(profile.countRows).toBe(60_000);
    expect(report.notes).toMatchObject([
      { kind: 'stray_quote', count: 1, lines: [{ line: 59_992, text: lines[59_990] }] },
    ]);
  });

  test('a byte that is not UTF-8, late in a UTF-8 file, is reported', async () => {
    const { notes, profile } = await read(
      Buffer.concat([Buffer.from(`a,b\n${'é,1\n'.repeat(30_000)}`), Buffer.from('\xe9,2\n', 'latin1')]),
    );
    expect([notes, profile.countRows]).toEqual([{ bad_bytes: [30_002] }, 30_001]);
  });

  test('a last row that only looks like totals or a note is data', async () => {
    expect((await read('firm,sales\nShell,5\nBP,4\nTotal,3\n')).rows).toHaveLength(3);
    expect((await read('name,age\nAnn,5\nBo,4\nCy Young,\n')).rows).toHaveLength(3);
  });

  test('the saved report has every line, where the profile keeps the first thousand', async () => {
    const dataset = await load(`a,b\n${'1,2\n'.repeat(5)}${'=3\n4,5\n'.repeat(1200)}`);
    const [note] = dataset.profile.import.notes;
    expect([note.count, note.lines.length]).toEqual([1200, 1000]);
    const target = path('report.csv');
    await finish(call('imports.saveReport', { datasetId: dataset.id, path: target }));
    const lines = readFileSync(target, 'utf8').trimEnd().split('\n');
    expect([lines.length, lines.at(-1)]).toEqual([1201, `"2405","repaired","short_row","'=3"`]);
  });
});

describe('one column', () => {
  test('an empty line is a missing value, except at the end', async () => {
    const { rows, profile } = await read('n\n1\n\n3\n\n\n');
    expect([rows, profile.countMissing]).toEqual([[['1'], [''], ['3']], 1]);
  });

  test.each([
    ['price\n1,5\n2,25\n', ['1,5', '2,25']],
    ['seen at\n2024-01-01 10:00\n2024-01-02 11:00\n', ['2024-01-01 10:00', '2024-01-02 11:00']],
    ['full name\nAnn Lee\nBo Ray\n', ['Ann Lee', 'Bo Ray']],
    ['town\nOslo\nParis, Texas\nRome\nBern\nLima\n', ['Oslo', 'Paris, Texas', 'Rome', 'Bern', 'Lima']],
  ])('is not split: %j', async (text, cells) => expect((await read(text)).rows.flat()).toEqual(cells));
});

describe('what cannot be read is refused in plain words', () => {
  test.each([
    ['an empty file', '', 'empty_file', /table\.csv is empty/],
    ['only white space', '\ufeff \n\r\n', 'empty_file', /is empty/],
    ['only delimiters', ',,\n,,\n', 'empty_file', /is empty/],
    [
      'binary data',
      Buffer.from(Array.from({ length: 4000 }, (_, index) => (index * 151 + 7) % 256)),
      'unreadable_file',
      /binary/,
    ],
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'unreadable_file', /Save it as xlsx/],
    ['cut-off gzip', gzipSync(clean).subarray(0, 30), 'unreadable_file', /incomplete gzip/],
    ['too many columns', `${'a,'.repeat(10_000)}a\n`, 'limit_exceeded', /10,000 columns/],
    [
      'too many columns, later on',
      `a,b\n${'1,2\n'.repeat(40_000)}${'a,'.repeat(10_000)}a\n`,
      'limit_exceeded',
      /Line 40002.*10,000 columns/,
    ],
    ['too large a cell', `a,b\n1,${'x'.repeat(2 ** 24 + 1)}\n`, 'limit_exceeded', /Line 2.*16 MB/],
    [
      'too large a cell of many lines',
      `a,b\n1,"${'xxxxxxx\n'.repeat(2 ** 21 + 1)}"\n`,
      'limit_exceeded',
      /Line 2.*16 MB/,
    ],
  ])('%s', (_, bytes, code, message) =>
    expect(read(bytes)).rejects.toMatchObject({ code, message: expect.stringMatching(message) }),
  );

  test('a cell just within the limit is read whole', async () => {
    const { profile } = await read(`a,b\n1,${'x'.repeat(2 ** 24)}\n2,y\n`);
    expect(profile.variables[1].maxLength).toBe(2 ** 24);
  });
});

test('a preview shows the settings and first rows that an import would use', async () => {
  const file = { path: write(`Title\n${clean.replaceAll('\n', '\r\n')}${'nut,D,1\r\n'.repeat(50_000)}`) };
  const preview = await call('imports.preview', { file });
  expect(preview).toMatchObject({
    columns,
    settings: { delimiter: ',', skipLines: 1, headerRows: 1, encoding: 'UTF-8' },
  });
  expect([preview.rows.length, preview.rows[0]]).toEqual([100, rows[0]]);
  expect((await call('imports.preview', { file, settings: { skipLines: 1, headerRows: 0 } })).rows[0]).toEqual(columns);
});
