import { InvalidArgumentError, Option, type Command } from 'commander';
import { delimiters, type ImportSettings } from '@shared/import/import';

export interface ImportOptions extends Omit<ImportSettings, 'quote'> {
  header?: boolean;
  quote?: string;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function delimiter(text: string): string {
  const named = Object.entries(delimiters).find(([, name]) => name.toLowerCase() === text.toLowerCase());
  return named?.[0] ?? (text === '\\t' ? '\t' : text);
}

/** Adds the options that say how a file is read. They mean the same in every command. */
export function withImportOptions(command: Command): Command {
  return command
    .optionsGroup('Reading the file (detected unless given):')
    .option('--encoding <name>', 'such as UTF-8, UTF-16LE or ISO-8859-1')
    .option('--delimiter <mark>', 'a character, or comma, semicolon, tab, pipe or space', delimiter)
    .addOption(new Option('--quote <mark>', 'the character around quoted cells').choices(['"', '`', "'", 'none']))
    .addOption(new Option('--escape <style>', 'how a quote is written inside quotes').choices(['doubled', 'backslash']))
    .option('--skip-spaces', 'spaces after a delimiter are padding')
    .option('--no-skip-spaces', 'spaces after a delimiter belong to the cell')
    .option('--skip-lines <count>', 'lines above the table', wholeNumber)
    .option('--header', 'the first row holds the names of the columns')
    .option('--no-header', 'the first row is data')
    .option('--header-rows <count>', 'rows to join into the names of the columns', wholeNumber)
    .option('--keep-footer', 'read notes and totals below the table, and a row of units, as data')
    .option('--sheet <name>', 'the sheet of a workbook');
}

export function importSettingsOf(options: ImportOptions): ImportSettings {
  const { encoding, delimiter, escape, skipSpaces, skipLines, keepFooter, sheet, header } = options;
  const quote = (options.quote === 'none' ? '' : options.quote) as ImportSettings['quote'];
  const headerRows = options.headerRows ?? (header === undefined ? undefined : Number(header));
  const settings = { encoding, delimiter, quote, escape, skipSpaces, skipLines, headerRows, keepFooter, sheet };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
