import { execFileSync } from 'node:child_process';
import { mkdtempSync, linkSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const [qsv, original] = process.argv.slice(2);
// qsv keeps its index and statistics beside the file, and would answer a second run from them.
const folder = mkdtempSync(`${original}-`);
const file = join(folder, 'table.csv');
linkSync(original, file);
const run = (...args) => String(execFileSync(qsv, [...args, file], { maxBuffer: Infinity }));
try {
  run('index');
  const statistics = run('stats', '--everything', '--infer-dates');
  const frequencies = run('frequency');
  console.log(JSON.stringify({ countRows: Number(run('count')), statistics, frequencies }));
} finally {
  rmSync(folder, { recursive: true });
}
