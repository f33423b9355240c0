import { z } from 'zod';
import type { Job } from '../activity/job';
import { datasetId, id, path, takes } from '../takes';

export const reports = {
  /** Of the version in use, with its latest analysis unless another is named. Only the window's Assay can print a PDF. */
  'reports.save': takes({
    datasetId,
    analysisId: id.optional(),
    format: z.enum(['html', 'pdf']).default('html'),
    showPersonalData: z.boolean().default(false),
    /** Indexes of columns to treat as personal data, besides those that the profile marks. */
    alsoMask: z.array(z.int().min(0)).default([]),
    path,
    replaceIfExists: z.boolean().default(false),
  }).gives<Job>(),
};
