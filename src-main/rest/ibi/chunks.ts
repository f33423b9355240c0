import { AssayError } from '@shared/errors';
import type { ImportNote } from '@shared/import/import';
import type { ChunkCut } from '@shared/uploads/procedures';
import { counted } from '@shared/wording';

export interface Chunk {
  size: number;
  /** The SHA-256 of its bytes. Empty for a whole file. */
  digest: string;
  /** How much will have been sent with it. It tells a new start from the next chunk. */
  percent?: number;
}

/** The chunks of one upload so far. */
export interface Sequence {
  chunks: Chunk[];
  /** The place that follows the chunk sent last. It is before the end while a script repeats itself. */
  next: number;
  countRepeats: number;
}

export type Place = { place: number; isRepeat?: boolean };

/** Where a chunk belongs among those of an open upload, and whether it is there already. */
export function placeOf({ chunks, next }: Sequence, chunk: Chunk, isLast: boolean): Place {
  const { percent } = chunk;
  const end = chunks.length;
  const reached = chunks.findLast((other) => other.percent !== undefined)?.percent;
  if (percent === undefined || reached === undefined || percent > reached) return { place: end };
  const isAt = (place: number) => chunks[place]?.percent === percent && chunks[place].digest === chunk.digest;
  // Among many small chunks a rounded pct repeats, and so may their bytes.
  const candidates = isLast ? [end - 1] : percent < reached ? [next, ...chunks.keys()] : [next, end - 1];
  const known = candidates.find(isAt);
  if (known !== undefined) return { place: known, isRepeat: true };
  // A script that has started again, with a file that differs from here on.
  if (next < end && percent === chunks[next]!.percent) return { place: next };
  if (percent === reached) return { place: end };
  if (percent <= (chunks[0]!.percent ?? 0)) return { place: 0 };
  throw new AssayError('conflict', `The chunk at ${percent}% came after the one at ${reached}%.`);
}

const doubts: Record<ChunkCut, string> = {
  rows: 'Each was taken to end a row. If they were cut at any byte, upload them again with chunks=bytes.',
  bytes: 'Each was taken to go on in the next. If they were whole rows, upload them again with chunks=rows.',
};

export function notesOn({ chunks, countRepeats }: Sequence, guessed?: ChunkCut): ImportNote[] {
  const countTwins = chunks.filter(
    ({ size, digest, percent }, place) => size > 0 && percent === undefined && digest === chunks[place - 1]?.digest,
  ).length;
  // Past a hundred chunks, a rounded pct has to repeat.
  const countSharing = chunks.filter(
    ({ percent }, place) => chunks.length < 100 && percent !== undefined && percent === chunks[place - 1]?.percent,
  ).length;
  return [
    {
      kind: 'chunks_unclear',
      count: guessed ? 1 : 0,
      message: `Some chunks had no line end, and their content does not show whether a row ended there. ${doubts[guessed ?? 'rows']}`,
    },
    {
      kind: 'chunks_repeated',
      count: countRepeats,
      message: `Left out ${counted(countRepeats, 'chunk')} with the same bytes and pct as an earlier one.`,
    },
    {
      kind: 'chunks_alike',
      count: countTwins,
      message: `Kept ${counted(countTwins, 'chunk')} with the same bytes as the one before. Only with pct can a chunk that is sent again be told from the next.`,
    },
    {
      kind: 'chunks_same_pct',
      count: countSharing,
      message: `Kept ${counted(countSharing, 'chunk')} with the pct of the one before, but other bytes. To start an upload again, delete it first.`,
    },
  ].filter(({ count }) => count > 0);
}
