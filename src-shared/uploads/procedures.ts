import { z } from 'zod';
import { exportColumn, fileOptions, type FileOptions } from '../export/export';
import { importSettings, sourceDetails } from '../import/import';
import type { Job } from '../activity/job';
import { datasetId, id, name, takes } from '../takes';

type Bytes = AsyncIterable<Uint8Array>;
const bytes = z.custom<Bytes>((given) => Symbol.asyncIterator in Object(given), 'must be a stream');

/** Takes a file's bytes, which can be read only until it settles. */
export type Send = (bytes: Bytes, charSet?: FileOptions['charSet']) => Promise<void>;
const send = z.custom<Send>((given) => typeof given === 'function', 'must be a function');

/** Where an upload's chunks were cut: between rows, which may then lack their line end, or at any byte. */
export const chunkCuts = ['rows', 'bytes'] as const;
export type ChunkCut = (typeof chunkCuts)[number];

/** Files that come and go as streams, for callers in the same process. */
export const transfers = {
  /**
   * Adds a chunk to the user's upload of that name, or starts one. A chunk that breaks off is not kept, and one that
   * is sent again is taken once. The `last` one starts the import, whose job is then given. An upload that is `whole`
   * leaves any other of its name alone.
   */
  'uploads.append': takes({
    name,
    bytes,
    part: z.enum(['more', 'last', 'whole']),
    /** How much will have been sent. It tells a new start from the next chunk. */
    percent: z.number().min(0).max(100).optional(),
    /** Detected if no chunk says. */
    cut: z.enum(chunkCuts).optional(),
    settings: importSettings.default({}),
    source: sourceDetails.default({}),
  }).gives<Job>(),
  /** An upload that awaits more chunks, as a running job. */
  'uploads.find': takes({ datasetId }).gives<Job | null>(),
  /** Says whether there was one. */
  'uploads.discard': takes({ datasetId }).gives<boolean>(),

  /** Stores source and rule columns side by side, as a CSV file that goes with its analysis. `name` is never a path. */
  'merges.create': takes({
    analysisId: id,
    name,
    columns: z.array(exportColumn).min(1),
    options: fileOptions.omit({ format: true }).prefault({}),
    replaceIfExists: z.boolean().default(false),
  }).gives<Job>(),

  'downloads.merged': takes({ analysisId: id, name, send }).gives<null>(),
  /** What `exports.archive` writes. */
  'downloads.archive': takes({ analysisId: id, send }).gives<null>(),
};
