import { z } from 'zod';
import { clusterModel } from '../rows/rows';

const alias = z.string().min(1).max(1000).optional();

/** A column of the dataset, by its index; or one of `fieldsOf` a check, by the check's index in the analysis. */
export const exportColumn = z.union([
  z.strictObject({ column: z.int().min(0), alias }),
  z.strictObject({ check: z.int().min(0), field: z.string(), alias }),
  /** Each row's cluster, counted from 1, under the name `cluster`. It is empty for a row that was left out. */
  z.strictObject({ clusters: clusterModel, alias }),
]);
export type ExportColumn = z.infer<typeof exportColumn>;

export const charSets = ['UTF-8', 'UTF-16', 'ISO-8859-1'] as const;

/** All but `format` are for CSV alone. */
export const fileOptions = z.strictObject({
  format: z.enum(['csv', 'xlsx', 'parquet']).default('csv'),
  charSet: z.enum(charSets).default('UTF-8'),
  delimiter: z.enum([',', ';', '\t', '|', ' ']).default(','),
  quoteMode: z.enum(['MINIMAL', 'ALL']).default('MINIMAL'),
  /** Puts an apostrophe before each cell that a spreadsheet would run as a formula. */
  guardFormulas: z.boolean().default(true),
});
export type FileOptions = z.output<typeof fileOptions>;

export interface ExportPreview {
  columns: string[];
  /** The first rows, as their cells will be written. */
  rows: string[][];
  /** How many rows the file will have. */
  total: number;
  /** The first lines of the file itself, for CSV. */
  text: string | null;
}
