import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';

/** Unpacks the workspace that a release of format 1 took through many histories, with what it gave for each dataset. */
export function historiesBy(release, files) {
  const parent = dirname(files.path());
  const archive = readFileSync(resolve(import.meta.dirname, `../workspaces/histories-by-${release}.tar.br`));
  execFileSync('tar', ['-xf', '-'], { cwd: parent, input: brotliDecompressSync(archive) });
  return { folder: join(parent, 'workspace'), before: JSON.parse(readFileSync(join(parent, 'datasets.json'), 'utf8')) };
}
