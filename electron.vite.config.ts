import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const at = (path: string) => resolve(import.meta.dirname, path);
const alias = { '@shared': at('src-shared') };

export default defineConfig({
  main: {
    resolve: { alias },
    build: {
      target: 'node20',
      // Bundled libraries load in a fraction of the time. These find binaries or pages beside their own files.
      externalizeDeps: false,
      rollupOptions: {
        external: ['@duckdb/node-bindings', 'sql.js', '@fastify/swagger-ui'],
        input: { desktop: at('src-main/desktop/main.ts'), cli: at('src-main/cli/main.ts') },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    resolve: { alias },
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
    plugins: [react()],
    build: { minify: true, chunkSizeWarningLimit: 1500, rollupOptions: { input: at('src-renderer/index.html') } },
  },
});
