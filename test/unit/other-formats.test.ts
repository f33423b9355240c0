import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { zipOf } from '../support/workbook';

const { read } = useAssay();
const latin1 = (text) => Buffer.from(text, 'latin1');

test.each([
  ['zstd', latin1('\x28\xb5\x2f\xfd\x20\x08\x41\0\0a,b\n1,2\n')],
  ['bzip2', latin1('BZh91AY&SYa,b\n')],
  ['xz', latin1('\xfd7zXZ\0a,b\n')],
  ['7z', latin1('7z\xbc\xaf\x27\x1ca,b\n')],
  ['tar archive', gzipSync(`${'a.csv'.padEnd(257, '\0')}ustar\x0000a,b\n`)],
  ['gzip twice', gzipSync(gzipSync('a,b\n1,2\n'))],
  ['SQLite database. Add it as a datastore', latin1('SQLite format 3\0')],
  ['encrypted Parquet', latin1('PARE\x15\0')],
  ['PDF', '%PDF-1.7\n1 0 obj\n'],
  ['web page', '\ufeff<html>\n<table><tr><td>1,2</td></tr></table>'],
  ['XML', '<?xml version="1.0"?>\n<Workbook/>'],
])('a file is refused for what it is: %s', (name, bytes) =>
  expect(read(bytes)).rejects.toMatchObject({ code: 'unreadable_file', message: expect.stringContaining(name) }),
);

test.each([
  ['xlsb', 'xl/workbook.bin'],
  ['ods', 'content.xml'],
  ['Word', 'word/document.xml'],
])('a zip file is refused for what it is: %s', async (name, part) => {
  await expect(read(await zipOf({ [part]: 'x' }))).rejects.toThrow(name);
});

test.each(['BZh9', 'ORC', 'PARENT', 'ARROW1', '<table>', 'GIF89a'])('a table may start with %s', async (name) => {
  expect((await read(`${name},b\n1,2\n`)).columns).toEqual([name, 'b']);
});

test.each([1, 512, 2 ** 20])(
  'gzip may be padded with %i zeros, but data after them is not passed over',
  async (count) => {
    const padded = Buffer.concat([gzipSync('a,b\n1,2\n'), gzipSync('3,4\n'), Buffer.alloc(count)]);
    expect((await read(padded)).rows.flat()).toEqual(['1', '2', '3', '4']);
    await expect(read(Buffer.concat([padded, gzipSync('5,6\n')]))).rejects.toThrow(/damaged/);
  },
);
