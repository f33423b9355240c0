// Builds this system's installers in dist/. With --quick, on Linux: only the tar.gz and the deb, barely compressed,
// with whatever Electron there is and the system's 7-Zip, so that nothing has to be downloaded.
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { electronRuntime } from './electron-runtime.mjs';
import { makeDeb } from './installer/deb.mjs';
import { root, run } from './run.mjs';

const quick = process.argv.includes('--quick');
if (quick) {
  electronRuntime();
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= '/usr/bin/7za';
  process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL = '1';
}

const env = {
  // A secret that a workflow lacks arrives empty, which electron-builder would take for a certificate's path.
  ...Object.fromEntries(Object.entries(process.env).filter(([, value]) => value !== '')),
  // Our AppRun is copied over electron-builder's, which a hard link cannot do.
  USE_HARD_LINKS: 'false',
};
const builder = createRequire(import.meta.url).resolve('electron-builder/cli.js');
const options = ['--config', 'build/installer/config.mjs', '--publish', 'never', `--${process.arch}`];

rmSync(join(root, 'dist'), { recursive: true, force: true });
run(process.execPath, [builder, ...options, ...(quick ? ['--linux', 'tar.gz'] : [])], { env });
if (process.platform === 'linux') makeDeb(quick);
