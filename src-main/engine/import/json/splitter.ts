import { limits } from '@shared/limits';
import { megabytes, pastLimit, unreadable } from '../refusals';
import { Lexer } from './lexer';

export interface JsonRecord {
  text: string;
  /** Where it starts. */
  line: number;
}

interface Splitter {
  /** Takes the next piece of the file, and gives the records that are now complete. */
  write(piece: string, final: boolean): JsonRecord[];
}

export const tooDeep = (where: string) =>
  pastLimit(`${where} nests more than ${limits.nesting} levels deep, which is the limit.`);

function checkLength(pending: string, where: string): void {
  if (pending.length > limits.rowBytes)
    throw pastLimit(`${where} starts a record of more than ${megabytes(limits.rowBytes)}, which is the limit.`);
}

/** JSON Lines. Each line stands alone, so a bad one cannot take its neighbours with it. */
export class LineSplitter implements Splitter {
  private pending = '';
  private line = 0;

  constructor(
    private readonly fileName: string,
    private readonly newline: string,
  ) {}

  write(piece: string, final: boolean): JsonRecord[] {
    const lines = piece.split(this.newline);
    lines[0] = this.pending + lines[0];
    this.pending = lines.pop()!;
    if (final && this.pending !== '') lines.push(this.pending);
    checkLength(this.pending, `Line ${this.line + lines.length + 1} of ${this.fileName}`);
    return lines.map((text) => ({ text: text.replace(/\r$/, ''), line: ++this.line }));
  }
}

/** Cuts the values at one depth out of a document without parsing it, so that it need not fit in memory. */
export class DocumentSplitter implements Splitter {
  /** What stood around the records, such as the other keys of an object that wraps them. */
  surroundings = '';
  private pending = '';
  private line = 1;
  private recordLine = 0;
  private depth = 0;
  private offset = 0;
  private readonly lexer = new Lexer();
  private listEnded = false;

  /** `listStart` is the offset just after the `[` that opens the list of records, or 0 if they follow one another. */
  constructor(
    private readonly fileName: string,
    private listStart: number,
    private readonly listDepth: number,
  ) {}

  write(piece: string, final: boolean): JsonRecord[] {
    const records: JsonRecord[] = [];
    let from = 0;
    const finish = (end: number) => {
      if (this.recordLine > 0) records.push({ text: this.pending + piece.slice(from, end), line: this.recordLine });
      [this.pending, this.recordLine] = ['', 0];
    };
    for (let index = 0; index < piece.length; index++) {
      const character = piece[index]!;
      if (
        this.listEnded &&
        this.listDepth === 1 &&
        this.depth === 0 &&
        character === '[' &&
        this.lexer.state === 'code'
      ) {
        // Another page follows, as when the replies of an API are written one after another.
        [this.listEnded, this.listStart] = [false, this.offset + index + 1];
        this.surroundings = this.surroundings.replace(/\[…\][\s,]*$/, '');
      }
      const inList = !this.listEnded && this.offset + index >= this.listStart;
      if (!inList && this.surroundings.length < 2000) this.surroundings += character;
      if (character === '\n') this.line++;
      if (this.lexer.isCode(character)) {
        const closes = character === ']' || character === '}';
        if (inList && this.depth === this.listDepth) {
          if (character === ',' || closes) finish(index);
          else if (this.recordLine === 0 && character !== '/') [from, this.recordLine] = [index, this.line];
          if (closes) [this.listEnded, this.surroundings] = [true, `${this.surroundings}…${character}`];
        }
        if ((character === '[' || character === '{') && ++this.depth > limits.nesting)
          throw tooDeep(`Line ${this.line} of ${this.fileName}`);
        else if (closes && --this.depth === this.listDepth && inList) finish(index + 1);
      }
    }
    this.offset += piece.length;
    if (this.recordLine > 0) this.pending += piece.slice(from);
    checkLength(this.pending, `Line ${this.recordLine} of ${this.fileName}`);
    if (final && (this.depth !== 0 || this.lexer.state === 'string' || this.recordLine > 0)) {
      throw unreadable(
        `${this.fileName} is not valid JSON: a bracket or a quote is left open${this.recordLine ? ` in the record at line ${this.recordLine}` : ''}. It may have been cut short.`,
      );
    }
    return records;
  }
}
