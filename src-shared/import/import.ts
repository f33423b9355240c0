import { z } from 'zod';
import type { FileFormat } from './formats';
import { sum } from '../sum';

export const delimiters = { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Pipe', ' ': 'Space' } as const;
export const quotes = { '"': 'Double quote', '`': 'Grave accent', "'": 'Single quote', '': 'None' } as const;
/** Those offered in the window, commonest first, with what each is used for. Any name that iconv-lite knows is accepted. */
export const encodings: Record<string, string> = {
  'UTF-8': 'Unicode',
  'UTF-16LE': 'Unicode',
  'UTF-16BE': 'Unicode',
  'windows-1252': 'Western European',
  'ISO-8859-1': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  GB18030: 'Simplified Chinese',
  Shift_JIS: 'Japanese',
  'EUC-KR': 'Korean',
  Big5: 'Traditional Chinese',
  macintosh: 'Western European, Mac',
  IBM850: 'Western European, DOS',
  'windows-1254': 'Turkish',
  'windows-1253': 'Greek',
  'windows-1256': 'Arabic',
  'windows-1255': 'Hebrew',
  'windows-1257': 'Baltic',
  'windows-874': 'Thai',
  'ISO-8859-2': 'Central European, ISO',
  'KOI8-R': 'Cyrillic, KOI8',
  IBM866: 'Cyrillic, DOS',
};

/** How to read a file. What is left out is detected. */
export const importSettings = z
  .strictObject({
    encoding: z.string().min(1).max(40),
    delimiter: z.string().regex(/^[\t !#-&(-/:-@[\]-_{-~]$/, 'must be a tab, a space or one punctuation mark'),
    quote: z.enum(['"', '`', "'", '']),
    /** How a quote is written inside a quoted cell. */
    escape: z.enum(['doubled', 'backslash']),
    /** Spaces after a delimiter are padding, not part of the cell. */
    skipSpaces: z.boolean(),
    /** Lines above the table. */
    skipLines: z.int().min(0).max(1000),
    /** 0 when the table has no header. Several rows are joined into one name for each column. */
    headerRows: z.int().min(0).max(5),
    /** Read notes and a row of totals below the table, and a row of units, as data. */
    keepFooter: z.boolean(),
    sheet: z.string(),
  })
  .partial();
export type ImportSettings = z.infer<typeof importSettings>;

/** The settings that were used, whether given or detected. Only those that apply to the format are present. */
export interface AppliedSettings extends ImportSettings {
  format: FileFormat;
  gzip: boolean;
  zstd?: boolean;
  /** Every sheet of a workbook. */
  sheets?: string[];
}

export interface NotedLine {
  /** Counted from 1. In a workbook it is the sheet's row. */
  line: number;
  text: string;
}

export interface EncodingChoice {
  encoding: string;
  /** A few words of the file, read in that encoding. */
  sample: string;
}

export interface ImportNote {
  kind: string;
  message: string;
  count: number;
  /** What became of the lines, for a note about lines. */
  action?: 'skipped' | 'repaired';
  /** The first 1,000 of them. `imports.saveReport` writes them all. */
  lines?: NotedLine[];
  /** The column, for a note about how values were read. */
  columnIndex?: number;
  /** For a note about the encoding: those that the bytes could be in, starting with the one that was used. */
  choices?: EncodingChoice[];
}

/** `total` is always `header + data + skipped`. A row with a line break in a cell takes several lines. */
export interface LineAccount {
  total: number;
  header: number;
  data: number;
  skipped: number;
}

/** How many of a column's filled cells its file stores as numbers, and how many as text. */
export interface StoredTypes {
  numbers: number;
  texts: number;
}

export interface ImportReport extends AppliedSettings {
  /** `null` for a format that has no lines. */
  lines: LineAccount | null;
  notes: ImportNote[];
  /** The release of Assay that read the file. The first did not record it. */
  readBy?: string;
  /** For each column, in a format whose cells have types. A stored number is written plainly, with a decimal point. */
  storedTypes?: StoredTypes[];
  /** How many columns, at the right, exist only to hold the extra cells of long lines. */
  countOverflowColumns?: number;
}

/** Notes of lines that could not be parsed, or that may be rows and were read as part of another row's cell. */
const unreadKinds = ['bad_json', 'rows_in_cell'];

/** Lines that held data and are in no row of their own, so that no check or cleanser saw them. */
export const countUnreadLines = ({ notes }: Pick<ImportReport, 'notes'>): number =>
  sum(notes, ({ kind, count }) => (unreadKinds.includes(kind) ? count : 0));

/** The first rows of a file under some settings. */
export interface Preview {
  settings: AppliedSettings;
  columns: string[];
  rows: string[][];
  notes: ImportNote[];
}

/** The twenty sectors of the North American Industry Classification System. */
export const industries = [
  'Agriculture, Forestry, Fishing and Hunting',
  'Mining, Quarrying, and Oil and Gas Extraction',
  'Utilities',
  'Construction',
  'Manufacturing',
  'Wholesale Trade',
  'Retail Trade',
  'Transportation and Warehousing',
  'Information',
  'Finance and Insurance',
  'Real Estate and Rental and Leasing',
  'Professional, Scientific, and Technical Services',
  'Management of Companies and Enterprises',
  'Administrative and Support and Waste Management and Remediation Services',
  'Educational Services',
  'Health Care and Social Assistance',
  'Arts, Entertainment, and Recreation',
  'Accommodation and Food Services',
  'Other Services (except Public Administration)',
  'Public Administration',
] as const;

/** Where a dataset came from, in the user's words. */
export const sourceDetails = z
  .strictObject({
    sourceType: z.enum(['Internal', 'External']),
    sourceName: z.string().max(200),
    appName: z.string().max(200),
    industry: z.enum(industries),
    entity: z.string().max(200),
  })
  .partial();
export type SourceDetails = z.infer<typeof sourceDetails>;
