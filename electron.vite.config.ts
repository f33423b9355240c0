import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { notices } from './build/notices.mjs';
import { dependencies } from './package.json';

const at = (path: string) => resolve(import.meta.dirname, path);
const alias = { '@shared': at('src-shared') };
const licences = notices();

export default defineConfig({
  main: {
    resolve: { alias },
    plugins: [licences],
    build: {
      // The command line needs Node 26, but the window runs on the Node that Electron carries.
      target: 'node24',
      // Bundled libraries load in a fraction of the time. Only those that find binaries or pages beside their own
      // files are `dependencies`, which are installed with Assay instead.
      externalizeDeps: false,
      rollupOptions: {
        checks: { bundlerTimings: false },
        external: Object.keys(dependencies),
        input: { desktop: at('src-main/desktop/main.ts'), cli: at('src-main/cli/main.ts') },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    resolve: { alias },
    plugins: [licences],
    build: {
      externalizeDeps: false,
      // A sandboxed preload script must be one CommonJS file.
      rollupOptions: {
        input: at('src-main/desktop/preload.ts'),
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
  renderer: {
    root: at('src-renderer'),
    resolve: { alias },
    plugins: [react(), licences],
    build: { minify: true, chunkSizeWarningLimit: 1500, rollupOptions: { input: at('src-renderer/index.html') } },
  },
});
