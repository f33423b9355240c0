import { z } from 'zod';
import { importSettings, sourceDetails, type ImportNote } from '../import/import';
import type { Job } from '../activity/job';
import { callback, name, takes } from '../takes';

/** Where an upload's chunks were cut: between rows, which may then lack their line end, or at any byte. */
export const chunkCuts = ['rows', 'bytes'] as const;
export type ChunkCut = (typeof chunkCuts)[number];

export const uploads = {
  /** Takes over the file named `id` in the folder of `Assay.uploads`, and makes it a dataset. The job has the same id. */
  'uploads.import': takes({
    id: z.uuid(),
    datasetId: z.uuid(),
    tag: z.string().optional(),
    name,
    settings: importSettings,
    source: sourceDetails,
    /** Of the chunks that it arrived in, in bytes. */
    sizes: z.array(z.int()),
    /** Detected if it is not given. */
    cut: z.enum(chunkCuts).optional(),
    /** Adds to the import report. `guessed` is the cut that was assumed, where the content could not settle it. */
    notes: callback<(guessed?: ChunkCut) => ImportNote[]>(),
  }).gives<Job>(),
};
