import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { modulePaths } from './test/support/bundle.mjs';

export default defineConfig(({ mode }) => ({
  plugins: [modulePaths()],
  resolve: { alias: { '@shared': resolve(import.meta.dirname, 'src-shared') } },
  test: {
    include: ['test/{unit,cli,api,docs,faults}/**/*.test.ts'],
    env: mode === 'long' ? { ASSAY_RUNS: process.env.ASSAY_RUNS ?? '25' } : {},
    // By default one core is left idle, which on two is half.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
