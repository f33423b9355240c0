import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { bundle } from '../support/bundle.mjs';

// Run once for each new format of the workspace. The archives of released formats are never made again.
execFileSync(process.execPath, [await bundle(join(import.meta.dirname, 'make.ts'), 'workspace')], {
  cwd: join(import.meta.dirname, '../..'),
  stdio: 'inherit',
});
