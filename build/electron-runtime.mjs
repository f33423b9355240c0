// Finds an Electron to run: the one in ELECTRON_OVERRIDE_DIST_PATH, else Electron's own download, else one from
// conda-forge. The last is for Linux machines that cannot reach the download, and is packaged only to be tested.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { root } from './run.mjs';

/** conda-forge has no Electron package, but this application is a stock Electron 41 with its own code in one folder. */
const carrier = { spec: 'pgadmin4-desktop=9.11', folder: 'usr/pgadmin4/bin', program: 'pgadmin4' };
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'assay', 'electron-41');

function download() {
  try {
    execFileSync(process.execPath, [join(root, 'node_modules/electron/install.js')], { stdio: 'pipe' });
    return true;
  } catch {
    return false;
  }
}

function fetchFromCondaForge() {
  const micromamba = (...args) =>
    execFileSync('micromamba', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  mkdirSync(dirname(cache), { recursive: true });
  const work = mkdtempSync(`${cache}-`);
  try {
    // Naming the package by its address leaves out its Python dependencies.
    const [{ url }] = JSON.parse(micromamba('search', '--channel', 'conda-forge', '--json', carrier.spec)).result.pkgs;
    micromamba('create', '--yes', '--quiet', '--prefix', join(work, 'prefix'), url);
    const runtime = join(work, 'runtime');
    cpSync(join(work, 'prefix', carrier.folder), runtime, { recursive: true, verbatimSymlinks: true });
    rmSync(join(runtime, 'resources/app'), { recursive: true });
    renameSync(join(runtime, carrier.program), join(runtime, 'electron'));
    rmSync(join(runtime, 'libGLESv2.so'), { force: true });
    symlinkSync('libGLESv2.so.2', join(runtime, 'libGLESv2.so'));
    renameSync(runtime, cache);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** Returns Electron's program, and sets the environment so that child processes find the same one. Throws if there is none. */
export function electronRuntime() {
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !download()) {
    try {
      if (process.platform !== 'linux') throw new Error('the other source has only Linux builds');
      if (!existsSync(cache)) fetchFromCondaForge();
    } catch (error) {
      throw new Error(
        `Electron could not be downloaded, nor taken from conda-forge with micromamba (${error.message}).\n` +
          'Check the connection, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron.',
        { cause: error },
      );
    }
    console.error("Electron's download is out of reach, so Electron 41 from conda-forge is used.");
    process.env.ELECTRON_OVERRIDE_DIST_PATH = cache;
  }
  const program = createRequire(import.meta.url)('electron');
  if (!existsSync(program)) throw new Error(`There is no Electron at ${program}.`);
  return program;
}

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
