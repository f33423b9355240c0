import { resolve } from 'node:path';
import { electronRuntime, hasDisplay } from './electron-runtime.mjs';
import { root, run } from './run.mjs';

if (!hasDisplay) {
  console.error('There is no display to open a window on. The command line is built: node out/main/cli.js --help');
  process.exit(1);
}
// npm runs this in the project's folder, but the files were named from where it was typed.
const args = process.argv
  .slice(2)
  .map((arg) => (arg.startsWith('-') ? arg : resolve(process.env.INIT_CWD ?? '.', arg)));
const electron = electronRuntime();
const flags = [
  // Chromium refuses to start its sandbox as root.
  process.getuid?.() === 0 && '--no-sandbox',
  // A runtime from elsewhere may have other graphics libraries than Electron's own, and leave the window blank.
  process.env.ELECTRON_OVERRIDE_DIST_PATH && '--disable-gpu',
].filter(Boolean);
run(electron, [root, ...flags, ...args]);
