import { resolve } from 'node:path';
import { build } from 'vite';

const root = resolve(import.meta.dirname, '../..');

/** Builds a TypeScript program that uses the source, so that plain Node can run it. Returns the built file. */
export async function bundle(entry, name) {
  const outDir = resolve(root, 'node_modules/.cache/assay', name);
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@shared': resolve(root, 'src-shared') } },
    ssr: { noExternal: ['i18n-iso-countries'] },
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: true,
      rollupOptions: { output: { entryFileNames: 'main.mjs', chunkFileNames: '[name].mjs' } },
    },
  });
  return resolve(outDir, 'main.mjs');
}
