import { SaxesParser } from 'saxes';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { limits } from '@shared/limits';
import type { Progress } from '../../sql/session';
import type { Source } from '../format';
import { cellTooLarge, checkExpansion } from '../refusals';

/** Names come without their namespace prefix, which differs between programs. */
export interface XmlListener {
  open?: (name: string, attributes: Record<string, string>) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
}

/** A part is UTF-8 or UTF-16 (ECMA-376 part 2), which starts with a byte-order mark or `<`. */
const utf16Starts: Record<string, string> = {
  fffe: 'utf-16le',
  '3c00': 'utf-16le',
  feff: 'utf-16be',
  '003c': 'utf-16be',
};

const local = (name: string) => name.slice(name.indexOf(':') + 1);

/** The XML parts of a workbook, read as streams. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly source: Source,
  ) {}

  static async open(source: Source): Promise<Archive> {
    const zip = await yauzl.openPromise(source.path, { autoClose: false });
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
    return new Archive(zip, entries, source);
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  /** A part's text, in pieces. An absent part gives nothing. */
  async *text(part: string, progress?: Progress): AsyncGenerator<string> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) return;
    // yauzl fails a part that grows past its stated size.
    checkExpansion(entry.compressedSize, entry.uncompressedSize, this.source.fileName);
    const stream = await this.zip.openReadStreamPromise(entry);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let read = 0;
    for await (const bytes of stream as AsyncIterable<Buffer>) {
      this.source.session.signal?.throwIfAborted();
      decoder ??= new TextDecoder(utf16Starts[bytes.toString('hex', 0, 2)]);
      progress?.((read += bytes.length) / entry.uncompressedSize);
      yield decoder.decode(bytes, { stream: true });
    }
  }

  /** Feeds a part to the listener, pausing after each piece. */
  async *scan(part: string, listener: XmlListener, progress?: Progress): AsyncGenerator<void> {
    if (!this.has(part)) return;
    const parser = new SaxesParser();
    let sinceTag = 0;
    parser.on('opentag', ({ name, attributes }) => {
      sinceTag = 0;
      listener.open?.(local(name), attributes);
    });
    parser.on('closetag', ({ name }) => listener.close?.(local(name)));
    parser.on('text', (text) => listener.text?.(text));
    parser.on('cdata', (text) => listener.text?.(text));
    for await (const piece of this.text(part, progress)) {
      parser.write(piece);
      if ((sinceTag += piece.length) > limits.rowBytes) throw cellTooLarge(this.source.fileName);
      yield;
    }
    parser.close();
  }

  async read(part: string, listener: XmlListener): Promise<void> {
    const pieces = this.scan(part, listener);
    while (!(await pieces.next()).done);
  }

  [Symbol.dispose](): void {
    this.zip.close();
  }
}
