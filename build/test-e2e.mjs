import { createRequire } from 'node:module';
import { electronRuntime, hasDisplay } from './electron-runtime.mjs';
import { run } from './run.mjs';

electronRuntime();
const playwright = [createRequire(import.meta.url).resolve('@playwright/test/cli'), 'test', ...process.argv.slice(2)];
if (hasDisplay) run(process.execPath, playwright);
else run('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1600x1000x24', process.execPath, ...playwright]);
