import { readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import picomatch from 'picomatch';
import { fileExtensions } from '@shared/import/formats';
import { partOf } from '../progress';
import { copy } from '../copy';
import { readTable } from '../import/read-table';
import { changedMeanwhile, unreadable } from '../import/refusals';
import { digestOfFile } from './digest';
import { stack } from './stack';
import type { Listed, Store } from './store';

/** orders_2.csv comes before orders_10.csv. */
const byName = new Intl.Collator('en', { numeric: true }).compare;
/** Hidden files, and those with which Excel locks a workbook. */
const isHidden = (name: string) => /^(\.|~\$)/.test(name);

/** Tells one state of a file from the next, and refuses what is not a file to read. */
async function stampOf(path: string, name: string): Promise<string> {
  const stats = await stat(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw unreadable(`${name} cannot be read (${code}).`);
  });
  if (!stats.isFile()) throw unreadable(`${name} is not a file.`);
  return `${stats.size} ${stats.mtimeMs}`;
}

export const folderStore = (folder: string, patterns: string[]): Store => ({
  async list() {
    const entries = await readdir(folder, { withFileTypes: true }).catch(({ code }: NodeJS.ErrnoException) => {
      throw unreadable(
        code === 'ENOENT' || code === 'ENOTDIR'
          ? `There is no folder at ${folder}.`
          : `${folder} cannot be read (${code}).`,
      );
    });
    const names = entries
      .flatMap((entry) => (entry.isDirectory() || isHidden(entry.name) ? [] : entry.name))
      .sort(byName);
    const groups = [...new Set(patterns)].map((name): Listed => {
      // macOS may store an accent apart from its letter, which is not how it is typed.
      const fits = picomatch(name.normalize().replace(/[()]/g, '\\$&'), {
        nocase: true,
        nonegate: true,
        windows: false,
      });
      return { name, kind: 'pattern', files: names.filter((file) => fits(file.normalize())) };
    });
    const taken = new Set(groups.flatMap(({ files }) => files));
    const singles = names
      .filter((name) => !taken.has(name) && fileExtensions.includes(extname(name).slice(1).toLowerCase()))
      .map((name): Listed => ({ name, kind: 'file', files: [name] }));
    return [...groups, ...singles].sort((a, b) => byName(a.name, b.name));
  },

  async fetch({ name, kind, files = [] }, { session, settings, progress }, work) {
    if (files.length === 0) throw unreadable(`No file fits ${name}.`);
    const stamps = new Map<string, string>();
    const digests: string[] = [];
    for (const file of files) {
      stamps.set(file, await stampOf(join(folder, file), file));
      digests.push(await digestOfFile(join(folder, file), session.signal));
    }
    const read = async (fileName: string) => {
      await using scope = session.scope();
      const path = scope.file();
      await copy(join(folder, fileName), path, session.signal);
      if ((await stampOf(join(folder, fileName), fileName)) !== stamps.get(fileName)) throw changedMeanwhile(fileName);
      const done = files.indexOf(fileName);
      const part = partOf(progress, done / files.length, (done + 1) / files.length);
      return await readTable(session, { path, fileName, settings }, part);
    };
    return work({
      digest: digests.join(),
      declaredTypes: null,
      path: kind === 'file' ? join(folder, name) : undefined,
      load: () => stack(session, files, read),
    });
  },
});
