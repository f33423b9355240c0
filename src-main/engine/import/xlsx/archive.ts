import { promisify } from 'node:util';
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

const local = (name: string) => name.slice(name.indexOf(':') + 1);

/** The XML parts of a workbook, read as streams. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly source: Source,
  ) {}

  static async open(source: Source): Promise<Archive> {
    const zip = await promisify<string, yauzl.Options, ZipFile>(yauzl.open)(source.path, { autoClose: false });
    const entries = new Map<string, Entry>();
    zip.on('entry', (entry: Entry) => entries.set(entry.fileName.toLowerCase(), entry));
    await new Promise((resolve, reject) => zip.once('end', resolve).once('error', reject));
    return new Archive(zip, entries, source);
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  /** Feeds a part to the listener, pausing after each piece. An absent part gives nothing. */
  async *scan(part: string, listener: XmlListener, progress?: Progress): AsyncGenerator<void> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) return;
    // yauzl fails a part that grows past its stated size.
    checkExpansion(entry.compressedSize, entry.uncompressedSize, this.source.fileName);
    const parser = new SaxesParser();
    let [read, lastTag] = [0, 0];
    parser.on('opentag', ({ name, attributes }) => {
      lastTag = read;
      listener.open?.(local(name), attributes);
    });
    parser.on('closetag', ({ name }) => listener.close?.(local(name)));
    parser.on('text', (text) => listener.text?.(text));
    parser.on('cdata', (text) => listener.text?.(text));
    const stream = await promisify(
      this.zip.openReadStream.bind(this.zip) as (
        entry: Entry,
        done: (error: Error | null, stream: NodeJS.ReadableStream) => void,
      ) => void,
    )(entry);
    const decoder = new TextDecoder();
    for await (const bytes of stream as AsyncIterable<Buffer>) {
      this.source.session.signal?.throwIfAborted();
      parser.write(decoder.decode(bytes, { stream: true }));
      read += bytes.length;
      progress?.(read / entry.uncompressedSize);
      if (read - lastTag > limits.rowBytes) throw cellTooLarge(this.source.fileName);
      yield;
    }
    parser.close();
  }

  async read(part: string, listener: XmlListener): Promise<void> {
    const pieces = this.scan(part, listener);
    while (!(await pieces.next()).done);
  }

  close(): void {
    this.zip.close();
  }
}
