import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../support/bundle.mjs';

function countLines(path) {
  const bytes = readFileSync(path);
  let count = 0;
  for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, end + 1)) count++;
  return count;
}

/** The table's 20 columns and the six of two cleansers, as CSV. The import and the analysis are not timed. */
async function merged({ rows, orders, folder }) {
  const program = await bundle(join(import.meta.dirname, '../merged-export.ts'), 'merged-export');
  const out = join(folder, 'merged.csv');
  return [
    {
      name: 'Assay',
      command: [process.execPath, program, orders({ rows }), out],
      check: () => assert.equal(countLines(out), rows + 1),
      secondsIn: (output) => JSON.parse(output).seconds,
    },
  ];
}

export default [{ name: 'export-merged', rows: 1_000_000, contenders: merged }];
