import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

let count = 0;

/** A table with the columns id, day and amount. Row n is n days into 2024. */
export const sales = (from, to) =>
  `id,day,amount\n${Array.from({ length: to - from + 1 }, (_, index) => from + index)
    .map((id) => `${id},${new Date(Date.UTC(2024, 0, id)).toISOString().slice(0, 10)},${10 + (id % 7)}.5\n`)
    .join('')}`;

/** Steps with datastores and operations, on top of those of `driving`. */
export function operating({ call, path, page }) {
  const add = async (connection, more = {}) =>
    (await call('datastores.add', { name: `store ${++count}`, connection, ...more })).id;
  const folder = async (files, patterns = []) => {
    const place = path('folder');
    mkdirSync(place);
    const put = (name, bytes) => writeFileSync(join(place, name), bytes);
    for (const [name, bytes] of Object.entries(files)) put(name, bytes);
    return { id: await add({ kind: 'folder', path: place, patterns }), path: place, put };
  };
  const start = (datastoreId, settings = {}) =>
    call('operations.run', { settings: { type: 'profile', datastoreId, ...settings } });
  const wait = ({ id }) => call('operations.wait', { operationId: id });
  const run = async (datastoreId, settings = {}) => wait(await start(datastoreId, settings));
  const datasetOf = ({ results }, table = results[0].table) =>
    call('datasets.get', { datasetId: results.find((result) => result.table === table).datasetId });
  const cellsOf = async (dataset) => (await page(dataset)).rows.map(({ cells }) => cells);
  return { add, folder, start, wait, run, datasetOf, cellsOf };
}
