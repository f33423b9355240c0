import { unreadable } from './refusals';

const unpack = 'Unpack it first. Of compressed files, Assay reads gzip and zstd.';
const convert = 'Export its table as CSV or Parquet.';
const resave = 'Open it in a spreadsheet, and save it as xlsx or CSV.';

/* eslint-disable no-control-regex -- these are signatures of binary files */
/** Files that people hope will open as a table, by their first bytes read as Latin-1. */
const signatures: [RegExp, what: string, advice: string][] = [
  [/^\xd0\xcf\x11\xe0/, 'an old (xls) or password-protected workbook', 'Save it as xlsx or CSV, without a password.'],
  [/^(\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18|\x1f\x8b)/, 'compressed twice', 'Unpack it once.'],
  [/^BZh[1-9](1AY&SY|\x17rE8P\x90)/, 'compressed with bzip2', unpack],
  [/^\xfd7zXZ\0/, 'compressed with xz', unpack],
  [/^\x04\x22\x4d\x18/, 'compressed with lz4', unpack],
  [/^\xff\x06\0\0sNaPpY/, 'compressed with Snappy', unpack],
  [/^\x1f\x9d/, 'compressed with compress', unpack],
  [/^7z\xbc\xaf\x27\x1c/, 'a 7z archive', unpack],
  [/^Rar!\x1a\x07/, 'a RAR archive', unpack],
  [/^.{257}ustar( {2})?\0/s, 'a tar archive', 'Unpack it first.'],
  [/^PK\x05\x06/, 'an empty zip archive', 'It holds no table.'],
  [/^PK\x07\x08/, 'part of a split zip archive', 'Unpack it first.'],
  [/^SQLite format 3\0/, 'an SQLite database', 'Add it as a datastore to read its tables.'],
  [/^.{8}DUCK.\0/s, 'a DuckDB database', convert],
  [/^\0\x01\0\0Standard (Jet|ACE) DB/, 'an Access database', convert],
  [/^PARE.*\0/s, 'an encrypted Parquet file', 'Write it again without encryption.'],
  [/^(ARROW1|FEA1)\0/, 'an Arrow (Feather) file', convert],
  [/^Obj\x01/, 'an Avro file', convert],
  [/^ORC[\0-\x08\n\x11].*\0/s, 'an ORC file', convert],
  [/^\x89HDF\r\n/, 'an HDF5 file', convert],
  [/^(\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB)/, 'a SAS file', convert],
  [/^\$FL[23]@\(#\)/, 'an SPSS file', convert],
  [/^<stata_dta>/, 'a Stata file', convert],
  [/^(RDX[23]\n)?X\n\0\0\0/, 'an R data file', convert],
  [/^\x80[\x04\x05]\x95/, 'a Python pickle', convert],
  [/^%PDF-\d/, 'a PDF document', 'Ask its sender for the table as CSV or xlsx.'],
  [/^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.*\0)/s, 'an image', 'Ask its sender for the table as CSV or xlsx.'],
  // Web applications often give these the extension xls.
  [/^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>]|table\b[^>]*>\s*<)/i, 'a web page (HTML)', resave],
  [/^(\xef\xbb\xbf)?\s*<\?xml\s[^>]*>\s*</, 'an XML document', resave],
];
/* eslint-enable no-control-regex */

export function refuseOtherFormats(start: string, fileName: string): void {
  for (const [signature, what, advice] of signatures)
    if (signature.test(start)) throw unreadable(`${fileName} is ${what}. ${advice}`);
}
