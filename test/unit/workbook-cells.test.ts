import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { firstFormat, number, partsOf, row, text, workbookOf, zipOf } from '../support/workbook';

const { read } = useAssay();
const header = row(text('a'), text('b'));
const readSheet = async (sheet, options = {}) => read(await workbookOf({ One: sheet }, options));
const cellOf = async (cell, options = {}) => (await readSheet(header + row(number(1), cell), options)).rows[0][1];
const formula = (result) => `<c><f>A2</f><v>${result}</v></c>`;
const at = (reference, value) => `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;

// 45351 is 29 February 2024.
test.each([
  ['h:mm', 45351.25, '2024-02-29T06:00:00'],
  ['h:mm', 45351, '2024-02-29T00:00:00'],
  ['[$-F400]h:mm:ss\\ AM/PM', 0.5, '12:00:00'],
  ['h:mm', 1.25, '30:00:00'],
  ['d hh:mm', 2.5, '60:00:00'],
  ['[h]:mm', -0.125, '-03:00:00'],
  ['[mm]:ss', 1500, '36000:00:00'],
  ['mm:ss.00', 75.25 / 86_400, '00:01:15.250'],
  [47, 59.9996 / 86_400, '00:01:00'],
  [22, 0.75, '18:00:00'],
  ['yyyy-mm-ddThh:mm:ss', 45351.5, '2024-02-29T12:00:00'],
  ['TT.MM.JJJJ', 45351, '2024-02-29'],
  ['[$-411]ge\\.m\\.d;@', 45351, '2024-02-29'],
  ['mmm', 45351, '2024-02-29'],
  [71, 45351, '2024-02-29'],
  [79, 1.5, '36:00:00'],
  [14, 60, '1900-02-29'],
  [14, 61, '1900-03-01'],
  [14, -363, '1899-01-01'],
  [14, 3e6, '3000000'],
  ['0 days', 12, '12'],
  ['0.0 "h"', 1.5, '1.5'],
  ['Standard', 45351, '45351'],
  ['0.00E+00', 1200, '1200'],
  ['#\\ ##0', 1200, '1200'],
  ['00 "kg"', 5, '5'],
  ['_-* #,##0_-;\\-* #,##0_-', 5, '5'],
  ['0;\\-0', 5, '5'],
  ['000000;;', 731, '000731'],
  ['000000;;', 0, '0'],
  ['000000', 7.5, '7.5'],
  ['"PO-"00000', 42, 'PO-00042'],
  ['000\\.000\\.000\\-00', 1234567890, '012.345.678-90'],
  ['0#" "##" "##" "##" "##', 612345678, '06 12 34 56 78'],
  ['[<=99999]00000;00000\\-0000', 21351234, '02135-1234'],
  ['\\(###\\)\\ ###\\-####', 2025550143, '(202) 555-0143'],
])('under the format %s, %d is %s', async (format, value, expected) => {
  expect(await cellOf(number(value, firstFormat), { formats: [format] })).toBe(expected);
});

test.each([
  [formula(0.1 + 0.2), '0.3'],
  [formula(2 / 3), '0.666666666666667'],
  [number(1.1 * 3), '3.3'],
  [number(1700000000.123456), '1700000000.123456'],
  [formula('1.234567890123456E+15'), '1234567890123456'],
])('arithmetic leaves no noise, and a constant loses no digit: %s', async (cell, expected) => {
  expect(await cellOf(cell)).toBe(expected);
});

describe('formulas that store 0', () => {
  const sheet = (...results) => header + results.map((result, index) => row(number(index), formula(result))).join('');
  const results = async (...given: Parameters<typeof readSheet>) => {
    const { rows, notes } = await readSheet(...given);
    return [rows.map((cells) => cells[1]), notes];
  };

  test('are empty and reported, in a workbook that was never calculated', async () => {
    expect(await results(sheet(0, 0), { calculatesOnLoad: true })).toEqual([['', ''], { uncalculated: 2 }]);
  });

  test('are 0 in one that was', async () => {
    expect(await results(sheet(0, 0))).toEqual([['0', '0'], {}]);
    expect(await results(sheet(0, 4), { calculatesOnLoad: true })).toEqual([['0', '4'], {}]);
  });
});

describe('merged cells', () => {
  test('give their value to each row that they span, and to no other', async () => {
    const sheet =
      header + row(text('x'), number(1)) + row('<c/>', number(2)) + row('<c/>', number(3)) + row(text('y'), number(4));
    const { rows, notes, report } = await readSheet(sheet, { merges: ['A2:A3'] });
    expect([rows.map(([first]) => first), notes]).toEqual([['x', 'x', '', 'y'], { merged: 1 }]);
    expect(report.storedTypes[0]).toEqual({ numbers: 0, texts: 3 });
  });

  test('repeat no title, no name and no whole row', async () => {
    const sheet = [
      row(text('Harvest')),
      row(),
      row(text('Farm'), text('Tonnes')),
      row('<c/>', text('Oats'), text('Rye')),
      row(text('Berg'), number(1), number(2)),
      row(),
      row(text('Dal'), number(3), number(4)),
    ];
    const merges = ['A1:C2', 'A3:A4', 'B3:C3', 'A5:A6', 'B5:B6', 'C5:C6'];
    expect(await readSheet(sheet.join(''), { merges })).toMatchObject({
      columns: ['Farm', 'Tonnes Oats', 'Tonnes Rye'],
      rows: [
        ['Berg', '1', '2'],
        ['Dal', '3', '4'],
      ],
    });
  });

  test('are all found in a long list of them', async () => {
    const pairs = Array.from({ length: 3000 }, (_, index) => index);
    const sheet = pairs.map((index) => row(text(`k${index}`), number(1)) + row('<c/>', number(2))).join('');
    const merges = pairs.map((index) => `A${2 * index + 2}:A${2 * index + 3}`);
    expect((await readSheet(header + sheet, { merges })).notes).toEqual({ merged: 3000 });
  });
});

describe('a workbook opens', () => {
  const parts = () => partsOf({ One: header + row(text('é'), number(2)) });
  const table = { columns: ['a', 'b'], rows: [['é', '2']] };

  test('with its main part under another name', async () => {
    const { 'xl/workbook.xml': book, 'xl/_rels/workbook.xml.rels': relations, ...rest } = parts();
    const root = '<Relationships><Relationship Id="a" Type="x/officeDocument" Target="/xl/book.xml"/></Relationships>';
    const moved = { ...rest, '_rels/.rels': root, 'xl/book.xml': book, 'xl/_rels/book.xml.rels': relations };
    expect(await read(await zipOf(moved))).toMatchObject(table);
  });

  test.each([false, true])('in UTF-16 (big-endian: %s)', async (swapped) => {
    const encoded = Object.entries(parts()).map(([name, xml]) => {
      const bytes = Buffer.from(`\ufeff${xml}`, 'utf16le');
      return [name, swapped ? bytes.swap16() : bytes];
    });
    expect(await read(await zipOf(Object.fromEntries(encoded)))).toMatchObject(table);
  });

  test('with references in lower case, and a space in its last column', async () => {
    expect(
      await readSheet(row(at('a1', 'a'), at('b1', 'b'), at('xfd1', ' ')) + row(text('é'), number(2))),
    ).toMatchObject(table);
  });

  test('with a distant cell, which gets the next column and makes no cell missing', async () => {
    const { rows, notes, report } = await readSheet(
      header + row(number(1), number(2), at('XFD2', 'far')) + row(number(3), number(4)),
    );
    expect(rows).toEqual([
      ['1', '2', 'far'],
      ['3', '4', ''],
    ]);
    expect([notes, report.countOverflowColumns]).toEqual([{ long_row: [2], gap: 16_381 }, 1]);
  });
});

test('one long text that many cells share is refused as an expansion', async () => {
  const shared = '<c t="s"><v>0</v></c>';
  const sheet = header + row(shared, shared).repeat(30_000);
  await expect(readSheet(sheet, { strings: [`<t>${'x'.repeat(30_000)}</t>`] })).rejects.toThrow(/expands more than/);
});

test('an empty sheet is named, with the others', async () => {
  const sheets = { Blank: '', Data: header + row(number(1), number(2)) };
  await expect(
    read(await workbookOf(sheets), { name: 'book.xlsx', settings: { sheet: 'Blank' } }),
  ).rejects.toMatchObject({
    code: 'empty_file',
    message: 'The sheet "Blank" of book.xlsx is empty. The workbook also has: Data.',
  });
  await expect(read(await workbookOf(sheets, { hidden: ['Data'] }))).rejects.toThrow(/hidden ones: Data/);
});
