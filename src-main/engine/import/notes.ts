import type { ImportNote, NotedLine } from '@shared/import/import';
import { counted } from '@shared/wording';

const linesKept = 1000;
const textKept = 2000;

const lineKinds = {
  title: ['skipped', 'above the table'],
  units: ['skipped', 'of units or dashes below the header'],
  footer: ['skipped', 'of notes below the table'],
  totals: ['skipped', 'of totals, which add up the rows above'],
  empty_row: ['skipped', 'with nothing in any cell'],
  repeated_header: ['skipped', 'repeating the header'],
  bad_json: ['skipped', 'of invalid JSON'],
  short_row: ['repaired', 'with too few cells; the last columns were left empty'],
  long_row: [
    'repaired',
    'with too many cells; values may be in the wrong columns, and extra ones are in added columns',
  ],
  stray_quote: ['repaired', 'with a stray or unclosed quote, which was kept as text'],
  rows_in_cell: [
    'repaired',
    'that may be rows, by reading them as one quoted cell; set the quote character to confirm that, or to none to read them as rows',
  ],
  other_delimiter: ['repaired', 'with a different delimiter'],
  bad_bytes: ['repaired', 'with a character that could not be decoded, shown as \ufffd; check the encoding'],
} as const;
export type LineKind = keyof typeof lineKinds;

export type LineListener = (line: NotedLine, kind: LineKind, action: 'skipped' | 'repaired') => void;

/** Collects what the user should know about how a file was read. */
export class Notes {
  private readonly ofLines = new Map<LineKind, { count: number; lines: NotedLine[] }>();
  private readonly others: ImportNote[] = [];

  /** `listener` is given every line in full, where the notes keep only the first. */
  constructor(private readonly listener?: LineListener) {}

  /** `span` is how many lines `text` takes. */
  line(kind: LineKind, line: number, text: string, span = 1): void {
    const noted = this.ofLines.getOrInsert(kind, { count: 0, lines: [] });
    noted.count += span;
    // Copied, because a slice would keep its whole chunk of the file in memory.
    const kept = () => Buffer.from(text.length > textKept ? `${text.slice(0, textKept)}…` : text).toString();
    if (noted.lines.length < linesKept) noted.lines.push({ line, text: kept() });
    this.listener?.({ line, text }, kind, lineKinds[kind][0]);
  }

  add(kind: string, message: string, count = 1, more?: Pick<ImportNote, 'choices'>): void {
    this.others.push({ kind, message, count, ...more });
  }

  list(): ImportNote[] {
    const ofLines = [...this.ofLines].map(([kind, { count, lines }]) => {
      const [action, detail] = lineKinds[kind];
      const message = `${action === 'skipped' ? 'Skipped' : 'Repaired'} ${counted(count, 'line')} ${detail}.`;
      return { kind, message, count, action, lines };
    });
    return [...ofLines, ...this.others];
  }
}
