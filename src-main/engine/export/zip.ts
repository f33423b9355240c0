import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';

export type Entry = [name: string, content: Iterable<string> | AsyncIterable<string | Buffer>];

/** Each entry is read only when its turn comes. */
export async function* zipped(entries: Entry[]): AsyncGenerator<Buffer> {
  const zip = new ZipFile();
  const bytes = zip.outputStream as Readable;
  const fail = (error: Error) => bytes.destroy(error);
  let reading: Readable | undefined;
  zip.on('error', fail);
  for (const [name, content] of entries) {
    // Higher levels take several times as long, for a file that is a little smaller.
    zip.addReadStreamLazy(name, { compressionLevel: 2 }, (give) => {
      reading = Readable.from(content, { objectMode: false }).on('error', fail);
      give(null, reading);
    });
  }
  zip.end();
  try {
    yield* bytes;
  } finally {
    reading?.destroy();
  }
}
