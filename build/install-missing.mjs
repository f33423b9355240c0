// Installs the dependencies if they are absent, or if the lock file has changed since they were installed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const stamp = join(root, 'node_modules', '.installed-from');
const lockDigest = () =>
  createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockDigest()) {
  // Through a shell, because on Windows npm is a script. Without scripts, since `prepare` would come back here.
  run('npm install --include=dev --no-save --ignore-scripts --loglevel=error', [], { shell: true });
  writeFileSync(stamp, lockDigest());
}
