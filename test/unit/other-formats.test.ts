import { constants, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { zipOf } from '../support/workbook';

const { read } = useAssay();
const latin1 = (text) => Buffer.from(text, 'latin1');

test.each([
  ['bzip2', latin1('BZh91AY&SYa,b\n')],
  ['xz', latin1('\xfd7zXZ\0a,b\n')],
  ['7z', latin1('7z\xbc\xaf\x27\x1ca,b\n')],
  ['tar archive', gzipSync(`${'a.csv'.padEnd(257, '\0')}ustar\x0000a,b\n`)],
  ['compressed twice', gzipSync(gzipSync('a,b\n1,2\n'))],
  ['compressed twice', gzipSync(zstdCompressSync('a,b\n1,2\n'))],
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

const skippableFrame = latin1('\x5a\x2a\x4d\x18\x03\0\0\0abc');
const withChecksum = (text) => zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });

test('every frame of a zstd file is read, and skippable frames are passed over', async () => {
  // So long a run of one character is stored as blocks of a kind of their own.
  const run = 'x'.repeat(400_000);
  const frames = [skippableFrame, withChecksum('a,b\n1,'), zstdCompressSync(''), zstdCompressSync(run), skippableFrame];
  const { profile, report, rows } = await read(Buffer.concat([...frames, zstdCompressSync('\n3,4\n')]));
  expect(report).toMatchObject({ format: 'csv', gzip: false, zstd: true });
  expect(rows.map(([a]) => a)).toEqual(['1', '3']);
  expect(profile.variables[1].maxLength).toBe(run.length);
});

test('the name inside .zst tells JSON Lines', async () => {
  const { report, rows } = await read(zstdCompressSync('[1,2]\n[3,4]\n'), { name: 't.jsonl.zst' });
  expect([report.format, rows.length]).toEqual(['json', 2]);
});

test('a zstd file is refused if it is cut inside a frame, changed, or followed by other bytes', async () => {
  const first = zstdCompressSync('a,b\n1,2\n');
  const whole = Buffer.concat([first, withChecksum('3,4\n')]);
  const cut = Array.from({ length: whole.length - 4 }, (_, more) => whole.subarray(0, 4 + more));
  const changed = latin1(whole.toString('latin1').replace('3,4', '3,5'));
  const followed = Buffer.concat([whole, latin1('5,6\n')]);
  for (const bytes of [...cut.filter(({ length }) => length !== first.length), changed, followed])
    await expect(read(bytes)).rejects.toThrow('table.csv is a damaged or incomplete zstd file.');
});
