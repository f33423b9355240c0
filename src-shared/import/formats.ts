interface Format {
  label: string;
  extensions: string[];
  /** Matches the first bytes of such a file, read as Latin-1. */
  signature?: RegExp;
  /** Known by its signature alone, and read only when all of it is there. */
  binary?: boolean;
}

/* eslint-disable no-control-regex -- these are signatures of binary files */
/** Each but `csv` is read by engine/import/NAME/reader.ts. */
export const fileFormats = {
  csv: { label: 'Delimited text', extensions: ['csv', 'tsv', 'txt', 'psv', 'dat'] },
  xlsx: { label: 'Excel workbook', extensions: ['xlsx'], signature: /^PK\x03\x04/, binary: true },
  parquet: { label: 'Parquet', extensions: ['parquet'], signature: /^PAR1.*\0/s, binary: true },
  json: {
    label: 'JSON',
    extensions: ['json', 'jsonl', 'ndjson'],
    signature: /^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:/,
  },
} satisfies Record<string, Format>;
export type FileFormat = keyof typeof fileFormats;

const entries = Object.entries(fileFormats) as [FileFormat, Format][];

export const fileExtensions = [...entries.flatMap(([, { extensions }]) => extensions), 'gz', 'zst'];

export const unpackedName = (fileName: string): string => fileName.replace(/\.(gz|zst)$/i, '');

/** The format that a file's name suggests. */
export function formatNamed(fileName: string): FileFormat {
  const name = unpackedName(fileName).toLowerCase();
  return entries.find(([, { extensions }]) => extensions.some((each) => name.endsWith(`.${each}`)))?.[0] ?? 'csv';
}

export const binaryFormatOf = (start: string): FileFormat | undefined =>
  entries.find(([, { binary, signature }]) => binary && signature?.test(start))?.[0];

export const textFormatOf = (start: string, fileName: string): FileFormat =>
  entries.find(
    ([format, { binary, signature }]) =>
      !binary && format !== 'csv' && (signature?.test(start) || formatNamed(fileName) === format),
  )?.[0] ?? 'csv';
