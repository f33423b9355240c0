import { extname } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { AssayError } from '@shared/errors';
import { charSets, fileOptions, type FileOptions } from '@shared/export/export';
import { delimiter } from './import-options';

export interface OutputOptions {
  charset?: FileOptions['charSet'];
  outDelimiter?: FileOptions['delimiter'];
  quoteAll?: boolean;
  guardFormulas?: boolean;
}

function charSet(text: string): FileOptions['charSet'] {
  const fold = (name: string) => name.replace(/[-_ ]/g, '').toLowerCase().replace('latin1', 'iso88591');
  const found = charSets.find((name) => fold(name) === fold(text));
  if (!found) throw new InvalidArgumentError(`It must be one of ${charSets.join(', ')}.`);
  return found;
}

function outDelimiter(text: string): FileOptions['delimiter'] {
  const { data } = fileOptions.shape.delimiter.safeParse(delimiter(text));
  if (!data) throw new InvalidArgumentError('It must be comma, semicolon, tab, pipe or space.');
  return data;
}

/** Adds the options that say how a file is written. They mean the same in every command. */
export function withFileOptions(command: Command): Command {
  return command
    .optionsGroup('Writing CSV (a name that ends in .xlsx or .parquet gives that format instead):')
    .option('--charset <name>', 'UTF-8 (the default), UTF-16 or ISO-8859-1', charSet)
    .option(
      '--out-delimiter <mark>',
      'comma (the default, or tab for .tsv), semicolon, tab, pipe or space',
      outDelimiter,
    )
    .option('--quote-all', 'put quotes around every cell')
    .option('--no-guard-formulas', 'write cells that a spreadsheet would run as formulas exactly as they are');
}

export function fileOptionsOf(options: OutputOptions, outPath: string): FileOptions {
  const extension = extname(outPath).slice(1).toLowerCase();
  if (/^(xls[bm]?|ods|json|jsonl|ndjson|gz|zst|zip)$/.test(extension))
    throw new AssayError(
      'invalid_input',
      `Assay does not write .${extension} files. Use .csv, .tsv, .xlsx or .parquet.`,
    );
  return fileOptions.parse({
    format: extension === 'xlsx' || extension === 'parquet' ? extension : 'csv',
    charSet: options.charset,
    delimiter: options.outDelimiter ?? (extension === 'tsv' ? '\t' : ','),
    quoteMode: options.quoteAll ? 'ALL' : 'MINIMAL',
    guardFormulas: options.guardFormulas,
  });
}
