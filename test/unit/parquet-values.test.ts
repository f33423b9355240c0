import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { parquetOf } from '../support/parquet';

const { read, path } = useAssay();
const written = (name) => readFileSync(join(import.meta.dirname, `../support/parquet-files/${name}.parquet`));

test('binary is text where it holds text, and hexadecimal where it does not, at any depth', async () => {
  const bytes = await parquetOf(
    `SELECT b, {'a "b", (c': [b], 'FLOAT': 0.1::FLOAT} AS nest, MAP {'k': b} AS pairs
    FROM unnest([encode('Åsa O''Neil\\'), '\\xff\\x00'::BLOB, '\\x00\\x01'::BLOB]) AS t(b)`,
    path(),
  );
  expect((await read(bytes)).rows).toEqual(
    ["Åsa O'Neil\\", '\\xff00', '\\x0001'].map((text) => [
      text,
      JSON.stringify({ 'a "b", (c': [text], FLOAT: 0.1 }),
      JSON.stringify({ k: text }),
    ]),
  );
});

test('durations are hours, minutes and seconds, whatever their unit', async () => {
  expect((await read(written('durations'))).rows).toEqual([
    ['100:01:01', '00:00:45', '00:00:00.000000007', '[{"n":1,"took":"00:01:01"}]'],
    ['', '-00:00:01.250', '00:00:02.000500', ''],
  ]);
});

test('INT96 times keep their nanoseconds, and their years beyond 2262', async () => {
  expect((await read(written('int96'))).rows).toEqual([
    ['1970-01-02 00:00:00.000000001', '9999-12-31 00:00:00'],
    ['1970-01-02 00:00:00.000000002', ''],
  ]);
});

test('decimals too wide to be exact gain no false digits, and are named even when nested', async () => {
  const { rows, report } = await read(written('wide-decimals'));
  expect(rows[0][0]).toBe('-0.1');
  expect(report.notes).toMatchObject([{ kind: 'rounded', message: expect.stringContaining('amount, amounts') }]);
});

test('a whole file that uses what DuckDB lacks is refused with that cause', async () => {
  await expect(read(written('split-decimals'))).rejects.toMatchObject({
    code: 'unreadable_file',
    message: expect.stringMatching(/a Parquet file that Assay cannot read: BYTE_STREAM_SPLIT/),
  });
});
