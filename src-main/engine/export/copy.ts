import { open, type FileHandle } from 'node:fs/promises';
import { partOf } from '../progress';
import type { Progress, Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';

/** A job may run three queries at once, and one of those is left for other jobs. */
const atOnce = 2;

/** The format for `copied` that writes each row's texts just as they are, on one line. */
export const verbatim = (delimiter = ','): Sql =>
  sql`FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER ${delimiter}, NEW_LINE '\\n'`;

/** The file has no name once it is open, so nothing is left however reading ends. */
async function copy(session: Session, query: Sql, format: Sql, progress?: Progress): Promise<FileHandle> {
  await using scope = session.scope();
  const path = scope.file();
  await scope.run(sql`COPY (${query}) TO ${path} (${format})`, progress);
  return await open(path);
}

/** The files that DuckDB writes for some queries, one after another. The next are written while one is read. */
export async function* copied(
  session: Session,
  queries: Sql[],
  format: Sql,
  progress: Progress,
): AsyncGenerator<Buffer> {
  const writing = queries.length === 1 ? 0.6 : 0;
  const reading = partOf(progress, writing, 1);
  const files: Promise<FileHandle>[] = [];
  const startNext = () => {
    const query = queries[files.length];
    if (!query) return;
    const file = copy(session, query, format, writing ? partOf(progress, 0, writing) : undefined);
    // Its failure is thrown when its turn comes.
    void Promise.allSettled([file]);
    files.push(file);
  };
  try {
    for (let count = 0; count < atOnce; count++) startNext();
    for (const [index, written] of files.entries()) {
      const file = await written;
      startNext();
      const { size } = await file.stat();
      const reader = file.createReadStream({ highWaterMark: 2 ** 20 });
      for await (const chunk of reader) {
        session.signal?.throwIfAborted();
        reading((index + reader.bytesRead / size) / queries.length);
        yield chunk as Buffer;
      }
    }
  } finally {
    await Promise.allSettled(files.map(async (file) => (await file).close()));
  }
}
