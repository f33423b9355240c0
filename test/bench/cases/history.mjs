import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bundle } from '../../support/bundle.mjs';

/** Here `rows` is the number of runs in the workspace's history. A save is the slowest of 50. */
const history = (what, rows) => ({
  name: `history-${what}`,
  rows,
  contenders: async ({ rows, folder }) => [
    {
      name: 'Assay',
      command: [
        process.execPath,
        await bundle(join(import.meta.dirname, '../history.ts'), 'history'),
        what,
        String(rows),
        folder,
      ],
      check: (output) => assert.ok(JSON.parse(output).seconds > 0),
      secondsIn: (output) => JSON.parse(output).seconds,
    },
  ],
});

export default ['open', 'save'].flatMap((what) => [history(what, 1), history(what, 10_000)]);
