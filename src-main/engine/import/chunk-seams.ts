import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { ImportSettings } from '@shared/import/import';
import type { ChunkCut } from '@shared/uploads/procedures';
import { move } from '../move';
import { commonest } from './csv/cell-kind';
import { detectDialect } from './csv/dialect';
import { firstRecords, RecordReader, type Dialect } from './csv/records';
import { readBytes } from './text';

/** A file that arrived in chunks, written end to end. A seam is where one chunk meets the next. */
interface ChunkedFile {
  path: string;
  /** Of each chunk, in bytes. None is 0. */
  sizes: number[];
  settings: ImportSettings;
}

/** The text around some seams, and their places in it. */
interface Sample {
  text: string;
  seams: number[];
  startsFile: boolean;
  endsFile: boolean;
}

const reachBytes = 2 ** 16;
const mostSamples = 16;
/** A way of joining is ruled out when it breaks more than this many times as many rows as the other. */
const decisiveRatio = 4;

const isLineEnd = (character = '') => character === '\n' || character === '\r';
const endsOf = (sizes: number[], end = 0) => sizes.map((size) => (end += size));

/** Only delimiters, quotes and line ends matter here, and in every encoding but UTF-16 they are single bytes. */
function codecOf(encoding = '') {
  const wide = /^utf-?16/i.test(encoding);
  const ordered = (bytes: Buffer) => (/be$/i.test(encoding) ? bytes.swap16() : bytes);
  return {
    unit: wide ? 2 : 1,
    lineEnd: wide ? ordered(Buffer.from('\n', 'utf16le')) : Buffer.from('\n'),
    decode: (bytes: Buffer) =>
      wide ? ordered(bytes.subarray(0, bytes.length & ~1)).toString('utf16le') : bytes.toString('latin1'),
  };
}

/** The seams with no line end on either side. The others read the same however the chunks were cut. */
async function openSeams({ path, sizes, settings }: ChunkedFile): Promise<number[]> {
  const { unit, decode } = codecOf(settings.encoding);
  const open: number[] = [];
  for (const seam of endsOf(sizes).slice(0, -1)) {
    const [before, after] = decode(await readBytes(path, Math.max(0, seam - unit), 2 * unit));
    if (!isLineEnd(before) && !isLineEnd(after)) open.push(seam);
  }
  return open;
}

async function samplesOf({ path, sizes, settings }: ChunkedFile, seams: number[]): Promise<Sample[]> {
  const { unit, decode } = codecOf(settings.encoding);
  const samples: Sample[] = [];
  let end = 0;
  for (const seam of seams) {
    if (seam < end || samples.length === mostSamples) continue;
    const start = Math.max(0, seam - reachBytes);
    end = seam + reachBytes;
    samples.push({
      text: decode(await readBytes(path, start, end - start)),
      seams: seams.filter((other) => other > start && other < end).map((other) => (other - start) / unit),
      startsFile: start === 0,
      endsFile: end >= endsOf(sizes).at(-1)!,
    });
  }
  return samples;
}

const withLineEnds = ({ text, seams, ...sample }: Sample): Sample => ({
  ...sample,
  text: [0, ...seams].map((start, index) => text.slice(start, seams[index])).join('\n'),
  seams: seams.map((seam, index) => seam + index),
});

/** How many of the rows at the seams are unlike the others: in their cells, and in their length. */
function misfitsIn(samples: Sample[], dialect: Dialect, cut: ChunkCut): { broken: number; odd: number } {
  const reader = new RecordReader(dialect);
  const pairsQuotes = (row: string) => dialect.quote === '' || row.split(dialect.quote).length % 2 === 1;
  const rows = samples.flatMap(({ text, seams, startsFile, endsFile }) =>
    firstRecords(text, reader, Infinity)
      .slice(startsFile ? 0 : 1, endsFile ? undefined : -1)
      .filter(({ start, end }) => end > start)
      .map(({ start, end, cells, repair }) => ({
        width: cells.length,
        length: end - start,
        isHeader: start === 0,
        atSeam: seams.some((seam) => seam >= start - 1 && seam <= end),
        // A chunk of rows never ends within quotes.
        unsound:
          repair !== undefined ||
          !pairsQuotes(text.slice(start, end)) ||
          (cut === 'rows' && seams.some((seam) => seam > start && seam < end)),
      })),
  );
  const others = rows.filter((row) => !row.atSeam);
  const { item: width } = commonest((others.length > 0 ? others : rows).map((row) => row.width));
  const lengths = [...new Set(others.flatMap((row) => (row.isHeader ? [] : [row.length])))];
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  const atSeams = rows.filter((row) => row.atSeam);
  return {
    broken: atSeams.filter((row) => row.unsound || row.width !== width || rows.length === 1).length,
    odd: atSeams.filter(({ length, isHeader }) => !isHeader && lengths.length > 0 && (length < least || length > most))
      .length,
  };
}

/** A compressed file, a workbook or Parquet. */
// eslint-disable-next-line no-control-regex -- control characters are what gives binary data away
const isBinary = (head: string) => /[\0-\x08\x0e-\x19]/.test(head.slice(0, 16));
const isJson = (head: string) => /^(\xef\xbb\xbf|\ufeff)?\s*(\[\s*)?(\{\s*"|\[)/.test(head);

/** Of JSON Lines: before each seam an object ends, outside any string, and after it another starts. */
const separatesObjects = ({ text, seams }: Sample) =>
  seams.every((seam) => {
    const line = text.slice(text.lastIndexOf('\n', seam - 1) + 1, seam);
    return text.startsWith('}{', seam - 1) && line.replace(/\\./g, '').split('"').length % 2 === 1;
  });

function splitsCharacter({ text, seams }: Sample): boolean {
  const inUtf8 = (seam: number) => /[\xc2-\xf4][\x80-\xbf]{1,3}$/.test(text.slice(Math.max(0, seam - 3), seam + 1));
  return seams.some((seam) => !Number.isInteger(seam) || (text.charCodeAt(seam) < 0xc0 && inUtf8(seam)));
}

/**
 * Whether chunks were cut between rows, with the line end left out, or at any byte. `1,2` and `3,4` can only be two
 * rows of a table of two columns. In a table of one, `2` and `3` may be two values or 23, and the answer is not `sure`.
 */
async function detectCut(file: ChunkedFile): Promise<{ cut: ChunkCut; sure: boolean }> {
  const { path, sizes, settings } = file;
  const { unit, decode } = codecOf(settings.encoding);
  const seams = await openSeams(file);
  if (seams.length === 0) return { cut: 'bytes', sure: true };
  const samples = await samplesOf(file, seams);
  const head = decode(await readBytes(path, 0, reachBytes));
  if (isBinary(head) || samples.some(splitsCharacter)) return { cut: 'bytes', sure: true };
  if (isJson(head)) return { cut: samples.every(separatesObjects) ? 'rows' : 'bytes', sure: true };

  const { wholeLines, ...dialect } = detectDialect(head, settings);
  if (wholeLines) dialect.delimiter = '\0';
  const joined = misfitsIn(samples, dialect, 'bytes');
  const split = misfitsIn(samples.map(withLineEnds), dialect, 'rows');
  if (split.broken > decisiveRatio * joined.broken) return { cut: 'bytes', sure: true };
  if (joined.broken > decisiveRatio * split.broken) return { cut: 'rows', sure: true };

  // A script that sends rows ends every chunk alike, and one that sends bytes makes them all the same size.
  const endsInLine = isLineEnd(decode(await readBytes(path, endsOf(sizes).at(-1)! - unit, unit)));
  const signsOfBytes = [
    endsInLine,
    seams.length < sizes.length - 1,
    sizes.length > 2 && new Set(sizes.slice(0, -1)).size === 1,
  ].filter(Boolean).length;
  const signsOfRows = Number(!endsInLine) + 2 * Math.sign(joined.odd - split.odd);
  return { cut: signsOfRows > signsOfBytes ? 'rows' : 'bytes', sure: false };
}

/** The bytes of a file that was sent as chunks of rows, with the line ends that they lacked. */
async function* asRows(file: ChunkedFile): AsyncGenerator<Buffer> {
  let start = 0;
  for (const seam of await openSeams(file)) {
    yield* createReadStream(file.path, { start, end: seam - 1, highWaterMark: 2 ** 20 });
    yield codecOf(file.settings.encoding).lineEnd;
    start = seam;
  }
  yield* createReadStream(file.path, { start, highWaterMark: 2 ** 20 });
}

/** UTF-16 in its byte order. Without a mark, the high bytes are where the zeros of delimiters and digits fall. */
async function encodingOf(path: string, given?: string): Promise<string | undefined> {
  if (given !== undefined && given !== 'UTF-16') return given;
  const start = await readBytes(path, 0, 2 ** 16);
  const marked = { feff: 'UTF-16BE', fffe: 'UTF-16LE' }[start.toString('hex', 0, 2)];
  if (marked || !given) return marked;
  const zerosAt = (parity: number) => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  return zerosAt(0) > zerosAt(1) ? 'UTF-16BE' : 'UTF-16LE';
}

/** How to read a chunked file, which cut was `guessed` if one was, and how to move it with any line ends that it lacks. */
export async function joinChunks(given: ChunkedFile & { cut?: ChunkCut }, signal: AbortSignal) {
  const { path, sizes, settings } = given;
  const file = { path, sizes, settings: { ...settings, encoding: await encodingOf(path, settings.encoding) } };
  const { cut, sure } = given.cut ? { cut: given.cut, sure: true } : await detectCut(file);
  const moveTo = (target: string) =>
    cut === 'bytes'
      ? move(path, target)
      : pipeline(asRows(file), createWriteStream(target, { mode: 0o600 }), { signal }).then(() => rm(path));
  return { settings: settings.encoding ? file.settings : settings, guessed: sure ? undefined : cut, moveTo };
}
