import { basename, resolve } from 'node:path';
import { build } from 'vite';

const root = resolve(import.meta.dirname, '../..');

/** Builds a TypeScript program that uses the source, so that plain Node can run it. Returns the built file. */
export async function bundle(entry, name) {
  const outDir = resolve(root, 'node_modules/.cache/assay', name);
  await build({
    configFile: false,
    logLevel: 'error',
    plugins: [modulePaths()],
    resolve: { alias: { '@shared': resolve(root, 'src-shared') } },
    ssr: { noExternal: ['i18n-iso-countries', /^ml-/] },
    build: {
      ssr: entry,
      outDir,
      // Another run of the tests may be using what is there.
      emptyOutDir: false,
      rollupOptions: { output: { entryFileNames: 'main.mjs', chunkFileNames: '[name].mjs' } },
    },
  });
  return resolve(outDir, 'main.mjs');
}

/** Does for tests what electron-vite does for the app: `import path from './file?modulePath'` builds that file apart. */
export const modulePaths = () => ({
  name: 'module-paths',
  enforce: 'pre',
  async load(id) {
    const [file, query] = id.split('?');
    if (query === 'modulePath') return `export default ${JSON.stringify(await bundle(file, basename(file)))}`;
  },
});
