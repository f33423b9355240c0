import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { InvalidArgumentError, Option, program } from 'commander';
import { hasDisplay } from '../../build/electron-runtime.mjs';
import { run } from '../../build/run.mjs';
import { features } from './features/work.mjs';
import { writeOrders } from './orders.mjs';
import { race, spreadOf } from './race.mjs';

const interfaces = ['window', 'cli', 'http'];
const caseFiles = readdirSync(join(import.meta.dirname, 'cases')).sort();
const cases = (await Promise.all(caseFiles.map((file) => import(`./cases/${file}`)))).flatMap((file) => file.default);
const names = [...features, ...cases.map(({ name }) => name)];

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

program
  .name('npm run bench --')
  .argument('[names...]', `features and cases, or the beginnings of their names: ${names.join(', ')}`)
  .addOption(new Option('--through <interfaces...>', 'time the features through only these').choices(interfaces))
  .option('--rows <counts...>', "the features' sizes; no case uses more than the largest", (text, all = []) => [
    ...all,
    count(text),
  ])
  .option('--runs <count>', 'timed runs of each', count, 5)
  .option('--tables <folder>', 'keep the orders tables here, for the next run')
  .parse();
const { through, rows: sizes, runs, tables } = program.opts();
const unknown = program.args.find((start) => !names.some((name) => name.startsWith(start)));
if (unknown) program.error(`Nothing is called ${unknown}. Add --help to see the names.`);
const isNamed = (name) => program.args.some((start) => name.startsWith(start));
const chosen = program.args.length > 0 ? names.filter(isNamed) : through ? features : names;
const chosenFeatures = features.filter((name) => chosen.includes(name));
const chosenCases = cases.filter(({ name, onlyByName }) => (onlyByName ? program.args : chosen).includes(name));
const ways = chosenFeatures.length > 0 ? (through ?? interfaces) : [];

if (ways.includes('window') && !hasDisplay) {
  run('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...process.argv], { cwd: '.' });
  process.exit();
}

const folder = mkdtempSync(join(tmpdir(), 'assay-bench-'));

/** The path of an orders table, which is written the first time that it is asked for. */
function orders(options) {
  const home = resolve(tables ?? folder, Object.entries(options).flat().map(encodeURIComponent).join('-'));
  const path = join(home, 'orders.csv');
  if (!existsSync(path)) {
    mkdirSync(home, { recursive: true });
    writeOrders(`${path}.part`, options);
    renameSync(`${path}.part`, path);
  }
  return path;
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const whole = (number) => Math.round(number).toLocaleString('en-US');
const timesOf = ({ median, least, most }) => [median.toFixed(3), `${least.toFixed(3)}–${most.toFixed(3)}`];

function printHeading(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

/** Results are stored, so each run is a new session in a new workspace. A stall is the longest of all the runs. */
async function timeFeatures(way, rows) {
  const { default: session } = await import(`./features/${way}.mjs`);
  const file = orders({ rows });
  const figures = new Map();
  const record = (name, figure) => figures.set(name, [...(figures.get(name) ?? []), figure]);
  try {
    for (let round = 0; round < runs; round++) {
      const own = mkdtempSync(join(folder, `${way}-`));
      await session({ file, rows, folder: own, chosen: chosenFeatures, record });
      rmSync(own, { recursive: true, force: true, maxRetries: 3 });
    }
  } finally {
    for (const [name, all] of figures) {
      const stall = (of) => (all[0][of] === undefined ? '' : whole(Math.max(...all.map((figure) => figure[of]))));
      const times = timesOf(spreadOf(all.map(({ seconds }) => seconds)));
      printRow(name, whole(rows), way, ...times, stall('main'), stall('renderer'));
    }
  }
}

async function timeCase({ name, ...benchmark }) {
  const given = { rows: Math.min(benchmark.rows, Math.max(...(sizes ?? [Infinity]))), orders, folder };
  const print = (...cells) => printRow(name, whole(given.rows), ...cells);
  if (benchmark.describe) return print('Assay', await benchmark.describe(given), '');
  const contenders = await benchmark.contenders(given);
  const present = contenders.filter(({ absent }) => !absent);
  for (const result of race(present, runs)) print(result.name, ...timesOf(result));
  for (const { name, absent } of contenders) if (absent) print(name, 'not run', absent);
}

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB, ` +
    `${process.platform}, Node ${process.versions.node}. Seconds, over ${runs === 1 ? 'one run' : `${runs} runs`}.`,
);
try {
  if (ways.length > 0)
    printHeading('Feature', 'Rows', 'Through', 'Median', 'Range', 'Main stall, ms', 'Renderer stall, ms');
  for (const way of ways) for (const rows of sizes ?? [1000, 100_000, 1_000_000]) await timeFeatures(way, rows);
  if (chosenCases.length > 0) printHeading('Case', 'Rows', 'Program', 'Median', 'Range');
  for (const each of chosenCases) await timeCase(each);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
