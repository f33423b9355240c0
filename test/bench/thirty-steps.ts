import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { resultOf } from '../../src-shared/activity/job';
import { openAssay } from '../../src-main/procedures/assay';
import { pageRows } from './features/work.mjs';

/** Adds thirty steps to an orders table, one at a time, and prints what each cost: `thirty-steps TABLE FOLDER`. */
const [source, folder] = process.argv.slice(2);
const assay = await openAssay({ folder, resources: '' });
const finish = async (name, input) => assay.call('jobs.wait', { jobId: (await assay.call(name, input)).id });
const { datasetId } = await finish('imports.start', { path: source });

const shown = () =>
  Promise.all([
    assay.call('datasets.get', { datasetId }),
    assay.call('rows.page', { datasetId, offset: 0, limit: pageRows }),
  ]);
const bytes = () =>
  readdirSync(folder, { recursive: true }).reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
/** Columnar copies are written in the background: the import's, and then that of the last step. */
async function untilCopies(count) {
  while (readdirSync(join(folder, 'data/tables')).length < count) await setTimeout(50);
  for (const { id } of await assay.call('jobs.list', {})) await assay.call('jobs.wait', { jobId: id });
}

const [{ profile }, { rows }] = await shown();
const columns = profile.variables.map(({ name }) => name);
const cleanse = (rule, column, params = {}) => ({ step: 'cleanse', rule, columns: [column], params });
/** Gives a column's cell the text that it has in another row. */
function change(column) {
  const texts = rows.map(({ cells }) => cells[columns.indexOf(column)]);
  const row = texts.findIndex((text, at) => text && texts[at + 1] && texts[at + 1] !== text);
  return { row, from: texts[row] ?? '', to: texts[row + 1] || 'none' };
}
const replace = (column) => ({ step: 'replace', column, values: { [change(column).from]: change(column).to } });
function edit(column) {
  const { row, from, to } = change(column);
  return { step: 'edit', column, where: { order_id: rows[row].cells[0] }, from, to };
}
const steps = [
  ...['status', 'age'].map(edit),
  // The first leaves no column that tells rows apart, so every later step has duplicate rows to count.
  ...columns.map(replace),
  ...['first_name', 'last_name', 'city', 'product', 'status', 'email'].map((column) =>
    cleanse('cleanse_text', column, { case: 'upper' }),
  ),
  cleanse('cleanse_email', 'email'),
  cleanse('cleanse_text', 'state', { case: 'lower' }),
];

try {
  await untilCopies(1);
  const bytesBefore = bytes();
  const timed = [];
  for (const step of steps) {
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    const { countChangedCells: cells } = resultOf(await finish('steps.add', { datasetId, steps: [step] }));
    const [{ version }] = await shown();
    const { user, system } = process.cpuUsage(cpu);
    timed.push({
      label: version.label,
      cells,
      seconds: (performance.now() - start) / 1000,
      cpu: (user + system) / 1e6,
    });
  }
  await untilCopies(2);
  const growth = (bytes() - bytesBefore) / statSync(source).size;
  console.log(JSON.stringify({ timed, growth, peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
} finally {
  await assay.call('datasets.delete', { datasetId });
  await assay.close();
}
