import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { writeOrders } from './orders.mjs';
import { race } from './race.mjs';

const caseFiles = readdirSync(join(import.meta.dirname, 'cases')).sort();
const cases = (await Promise.all(caseFiles.map((file) => import(`./cases/${file}`)))).flatMap((file) => file.default);

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

program
  .name('npm run bench --')
  .argument('[cases...]', `names, or their beginnings: ${cases.map(({ name }) => name).join(', ')}`)
  .option('--runs <count>', 'timed runs of each contender', count, 5)
  .option('--rows <count>', 'use at most this many rows, for a quick try', count)
  .parse();
const { runs, rows: mostRows = Infinity } = program.opts();
const unknown = program.args.find((start) => !cases.some(({ name }) => name.startsWith(start)));
if (unknown) program.error(`No case is called ${unknown}. Add --help to see their names.`);
const chosen = cases.filter(({ name }) => !program.args.length || program.args.some((start) => name.startsWith(start)));

const folder = mkdtempSync(join(tmpdir(), 'assay-bench-'));

/** The path of an orders table, which is written the first time that a case asks for it. */
function orders(options) {
  const path = join(folder, `orders-${Buffer.from(JSON.stringify(options)).toString('base64url')}.csv`);
  if (!existsSync(path)) writeOrders(path, options);
  return path;
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB, ` +
    `${process.platform}, Node ${process.versions.node}. Seconds, over ${runs} runs.\n`,
);
printRow('Case', 'Rows', 'Program', 'Median', 'Range');
printRow('---', '--:', '---', '--:', '--:');
try {
  for (const { name, ...benchmark } of chosen) {
    const rows = Math.min(benchmark.rows, mostRows);
    const contenders = await benchmark.contenders({ rows, orders, folder });
    const print = (...cells) => printRow(name, rows.toLocaleString('en-US'), ...cells);
    const present = contenders.filter(({ absent }) => !absent);
    for (const { name, median, least, most } of race(present, runs))
      print(name, median.toFixed(2), `${least.toFixed(2)}–${most.toFixed(2)}`);
    for (const { name, absent } of contenders) if (absent) print(name, 'not run', absent);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
