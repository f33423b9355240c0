import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bundle } from '../../support/bundle.mjs';

/** Times one of the steps in `steps.ts`, on a table that is already imported. */
const step = (name) => ({
  name,
  rows: 1_000_000,
  contenders: async ({ rows, orders, folder }) => [
    {
      name: 'Assay',
      command: [
        process.execPath,
        await bundle(join(import.meta.dirname, '../steps.ts'), 'steps'),
        name,
        orders({ rows }),
        folder,
      ],
      check: (output) => assert.equal(JSON.parse(output).countRows, rows),
      secondsIn: (output) => JSON.parse(output).seconds,
    },
  ],
});

export default ['cleanse-email', 'cleanse-phone', 'infer-level-5', 'merged-export'].map(step);
