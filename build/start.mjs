import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { electronRuntime, hasDisplay } from './electron-runtime.mjs';
import { root, run } from './run.mjs';

// npm runs this in the project's folder, but the files were named from where it was typed.
const typedIn = process.env.INIT_CWD ?? '.';
const args = process.argv.slice(2);

function findElectron() {
  try {
    if (hasDisplay) return electronRuntime();
    console.error('There is no display to open a window on.');
  } catch (error) {
    console.error(error.message);
  }
}

const electron = findElectron();
if (electron) {
  const flags = [
    // Chromium refuses to start its sandbox as root.
    process.getuid?.() === 0 && '--no-sandbox',
    // A runtime from elsewhere may have other graphics libraries than Electron's own, and leave the window blank.
    process.env.ELECTRON_OVERRIDE_DIST_PATH && '--disable-gpu',
  ].filter(Boolean);
  run(electron, [root, ...flags, ...args.map((arg) => (arg.startsWith('-') ? arg : resolve(typedIn, arg)))]);
} else {
  console.error('Starting assay serve instead, which shows the same interface in a browser.');
  process.chdir(typedIn);
  // In this process, so that signals reach it.
  process.argv.splice(2, 0, 'serve');
  await import(pathToFileURL(resolve(root, 'out/main/cli.js')).href);
}
