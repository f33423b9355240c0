import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { modulePaths } from './test/support/bundle.mjs';

export default defineConfig({
  plugins: [modulePaths()],
  resolve: { alias: { '@shared': resolve(import.meta.dirname, 'src-shared') } },
  test: { include: ['test/{unit,cli,api}/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000 },
});
