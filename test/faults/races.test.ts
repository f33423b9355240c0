import { renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, runs, scratch } from '../support/assay';
import { idle } from './jobs';

const files = scratch();
const marks = ['a', 'b', 'c', 'd'];
/** Every row names its delivery. The last repeats the first. */
const rowsOf = (delivery) =>
  Array.from({ length: 401 }, (_, row) => [`row ${row % 400}`, delivery, marks[row % marks.length]]);
const fileOf = (delivery) => files.write(`id,delivery,mark\n${rowsOf(delivery).join('\n')}\n`, `${delivery}.csv`);

test(
  'steps, scans and imports that are started together on one dataset never lose a delivery',
  { timeout: runs(6).numRuns * 60_000 },
  async () => {
    const pauses = (most) => fc.array(fc.nat(120), { minLength: 1, maxLength: most });
    const plan = fc.record({ scans: pauses(2), imports: pauses(2), steps: pauses(4), removal: fc.nat(120) });
    const keepsAll = fc.asyncProperty(plan, async ({ scans, imports, steps, removal }) => {
      const assay = await openAssay({ folder: files.path('workspace'), resources });
      const { call, finish, page } = driving(() => assay, files);
      try {
        const inbox = dirname(files.path());
        const connection = { kind: 'folder', path: inbox };
        const { id: datastoreId } = await call('datastores.add', { name: 'Inbox', connection });
        await call('checks.add', { datasetId: null, specs: [{ rule: 'required_column', columns: ['mark'] }] });
        const scan = async (delivery) => {
          renameSync(fileOf(delivery), join(inbox, 'parcels.csv'));
          const { id } = await call('operations.run', { settings: { type: 'scan', datastoreId } });
          const { status, message, results } = await call('operations.wait', { operationId: id });
          expect([status, message]).toEqual(['success', null]);
          return results[0].datasetId;
        };
        const datasetId = await scan('first');
        const act = (name, input) => finish(call(name, { datasetId, ...input }));
        const cells = async () => (await page({ id: datasetId })).rows.map((row) => row.cells);

        const acknowledged = ['first'];
        const seen = [];
        const after = async (pause, action, delivery?) => {
          await sleep(pause);
          await action(delivery);
          if (delivery) acknowledged.push(delivery);
          seen.push({ delivery, inUse: (await cells())[0][1] });
        };
        const importing = (delivery) => act('imports.start', { path: fileOf(delivery) });
        const replacing = (mark) => () =>
          act('steps.add', { steps: [{ step: 'replace', column: 'mark', values: { [mark]: mark.toUpperCase() } }] });
        await Promise.all([
          // One folder holds one file at a time, so its scans follow one another.
          Array.fromAsync(scans.entries(), ([place, pause]) => after(pause, scan, `scan${place}`)),
          ...imports.map((pause, place) => after(pause, importing, `import${place}`)),
          ...steps.map((pause, place) => after(pause, replacing(marks[place]))),
          after(removal, () => act('duplicates.remove')),
        ]);
        await idle({ call });

        const last = await cells();
        const { versions } = await call('datasets.get', { datasetId });
        const expected = (delivery) =>
          rowsOf(delivery)
            .slice(0, -1)
            .map(([id, , mark]) => [id, delivery, marks.indexOf(mark) < steps.length ? mark.toUpperCase() : mark]);
        const arrived = [];
        for (const { id: versionId } of versions.filter(({ stepId }) => stepId === null)) {
          await act('datasets.useDelivery', { versionId });
          const rows = await cells();
          arrived.push(rows[0][1]);
          expect(rows).toEqual(expected(rows[0][1]));
        }
        expect(arrived.toSorted()).toEqual(acknowledged.toSorted());
        expect(last).toEqual(expected(arrived.at(-1)));
        for (const { delivery = 'first', inUse } of seen)
          expect(arrived.indexOf(inUse)).toBeGreaterThanOrEqual(arrived.indexOf(delivery));
      } finally {
        await assay.close();
      }
    });
    await fc.assert(keepsAll, { ...runs(6), endOnFailure: true });
  },
);
