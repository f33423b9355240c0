import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { sum } from '@shared/sum';
import { megabytes, pastLimit, unreadable } from '../import/refusals';

/** sql.js holds the whole file in memory. */
const mostBytes = 2000 * 2 ** 20;
const journalMagic = 'd9d505f920a163d7';
const [logHeader, frameHeader] = [32, 24];

/** Applies the committed frames of a write-ahead log, as section 4 of SQLite's file format describes them. */
function withLog(file: Buffer, log: Buffer): Buffer {
  if (log.length < logHeader || log.readUInt32BE(0) >>> 1 !== 0x377f0682 >>> 1) return file;
  const pageSize = log.readUInt32BE(8);
  const words = new DataView(log.buffer, log.byteOffset, log.length);
  const littleEndian = (log[3]! & 1) === 0;
  let [first, second] = [0, 0];
  const sum = (from: number, length: number) => {
    for (let at = from; at < from + length; at += 8) {
      first = (first + words.getUint32(at, littleEndian) + second) >>> 0;
      second = (second + words.getUint32(at + 4, littleEndian) + first) >>> 0;
    }
  };
  const sumIsAt = (at: number) => first === words.getUint32(at) && second === words.getUint32(at + 4);
  sum(0, 24);
  if (!sumIsAt(24)) return file;

  const step = frameHeader + pageSize;
  let [end, pages] = [0, 0];
  for (let at = logHeader; at + step <= log.length; at += step) {
    sum(at, 8);
    sum(at + frameHeader, pageSize);
    if (log.compare(log, 16, 24, at + 8, at + 16) !== 0 || !sumIsAt(at + 16)) break;
    if (words.getUint32(at + 4) > 0) [end, pages] = [at + step, words.getUint32(at + 4)];
  }
  if (pages === 0) return file;
  const image = Buffer.concat([file], pages * pageSize);
  for (let at = logHeader; at < end; at += step) {
    const page = words.getUint32(at);
    if (page <= pages) log.copy(image, (page - 1) * pageSize, at + frameHeader, at + step);
  }
  return image;
}

/** The bytes of an SQLite database as of its last commit. No lock is taken, so a read that a writer crossed is repeated. */
export function imageOf(given: string): Buffer {
  const name = basename(given);
  if (!existsSync(given) || !statSync(given).isFile()) throw unreadable(`There is no file at ${given}.`);
  const path = realpathSync(given);
  const states = () => ['', '-wal', '-journal'].map((end) => statSync(path + end, { throwIfNoEntry: false }));
  const stamp = () =>
    states()
      .map((state) => `${state?.size} ${state?.mtimeMs}`)
      .join();
  const beside = (end: string) => {
    try {
      return readFileSync(path + end);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
      throw error;
    }
  };
  if (sum(states(), (state) => state?.size ?? 0) > mostBytes)
    throw pastLimit(`${name} is larger than ${megabytes(mostBytes)}, which is the limit for an SQLite file.`);

  for (let attempt = 0; attempt < 5; attempt++) {
    const before = stamp();
    const [file, log, journal] = [readFileSync(path), beside('-wal'), beside('-journal')];
    if (stamp() !== before || journal.toString('hex', 0, 8) === journalMagic) continue;
    const image = withLog(file, log);
    if (image.toString('latin1', 0, 16) !== 'SQLite format 3\0')
      throw unreadable(`${name} is not an SQLite database, or is an encrypted one.`);
    // These bytes say whether to look for a log.
    return image.fill(1, 18, 20);
  }
  throw unreadable(
    `${name} is being written to, or a write to it was cut short. Try again once its program has finished.`,
  );
}
