import type { ImportReport } from '@shared/import/import';
import { printable } from './terminal';

export function describeNotes({ notes }: Pick<ImportReport, 'notes'>, howToChoose?: string): string[] {
  return notes.flatMap(({ kind, message, lines = [], choices = [] }) => {
    const option = { date_order: '--date-order', decimal_mark: '--decimal-mark', century: '--last-year' }[kind];
    const remedy = option ? (howToChoose ?? ` Choose with ${option}.`) : '';
    const first = kind === 'empty_row' ? [] : lines.slice(0, 3);
    return [
      `Note: ${message}${remedy}`,
      ...first.map(({ line, text }) => `  line ${line}: ${text.length > 100 ? `${text.slice(0, 100)}…` : text}`),
      ...choices.slice(1).map(({ encoding, sample }) => `  --encoding ${encoding}  ${sample}`),
    ].map(printable);
  });
}
