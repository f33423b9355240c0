import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { parquetOf } from '../support/parquet';
import { number, row, styles, text, workbookOf } from '../support/workbook';

const { read, path } = useAssay();
const stored = async (bytes, name?) =>
  (await read(bytes, { name })).report.storedTypes?.map(({ numbers, texts }) => [numbers, texts]);

test('the cells of a sheet are counted without its title, header and notes', async () => {
  const rows = [
    [text('Deliveries')],
    [],
    [text('name'), text('weight'), text('zip'), text('day')],
    [text('a'), number(1.5), number(2108, styles.zip), number(45351, styles.date)],
    [text('b'), text('2,5'), number(2109, styles.zip), number(45352, styles.date)],
    [text('c'), number(2), '<c/>', '<c t="b"><v>1</v></c>'],
    [text('d'), number(3), number(7), number(45353, styles.date)],
    [],
    [text('Source: the yard')],
  ];
  expect(await stored(await workbookOf({ One: rows.map((cells) => row(...cells)).join('') }))).toEqual([
    [0, 4],
    [3, 1],
    [1, 2],
    [0, 0],
  ]);
});

test('JSON counts its numbers and strings, and nothing else', async () => {
  const records = '[{"a":1.5,"b":"1.10","c":true},{"a":"2","b":"","c":[1]},{"a":NaN,"b":null}]';
  expect(await stored(records, 'table.json')).toEqual([
    [1, 1],
    [0, 1],
    [0, 0],
  ]);
});

test("a Parquet column's type settles it", async () => {
  const query = `SELECT 1.5::DECIMAL(4, 2) AS a, '1.10' AS b, DATE '2024-01-01' AS c, [1] AS d FROM range(2)`;
  expect(await stored(await parquetOf(query, path()))).toEqual([
    [2, 0],
    [0, 2],
    [0, 0],
    [0, 0],
  ]);
});

test('delimited text has no stored types', async () => {
  expect(await stored('a,b\n1,2\n')).toBeUndefined();
});
