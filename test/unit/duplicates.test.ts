import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asCsv, runs, useAssay } from '../support/assay';

const { call, finish, load, page } = useAssay();
const cellsOf = async (dataset) => (await page(dataset)).rows.map(({ cells }) => cells);

test('groups, and what removing leaves, agree with a plain search', async () => {
  const cell = fc.constantFrom('x', 'X', 'x ', '');
  const table = fc.array(fc.tuple(fc.constantFrom('p', 'q'), cell, cell), { minLength: 1, maxLength: 30 });
  const holds = async (rows, columns) => {
    const dataset = await load(asCsv([['a', 'b', 'c'], ...rows]), {
      settings: { headerRows: 1, skipLines: 0, keepFooter: true },
    });
    const byKey = new Map();
    for (const [index, row] of rows.entries()) {
      const cells = columns?.map((column) => row[column]) ?? row;
      const key = cells.join();
      if (cells.some(Boolean)) byKey.set(key, { cells, rows: [...(byKey.get(key)?.rows ?? []), index + 1] });
    }
    const groups = [...byKey.values()]
      .map((group) => ({ ...group, size: group.rows.length }))
      .filter(({ size }) => size > 1);
    const surplus = groups.flatMap((group) => group.rows.slice(1));
    const request = { datasetId: dataset.id, columns };
    expect(await call('duplicates.find', request)).toEqual({
      countGroups: groups.length,
      countRows: groups.length + surplus.length,
      countSurplus: surplus.length,
      groups,
    });
    expect((await call('duplicates.find', { ...request, offset: 1, limit: 2, rowsPerGroup: 1 })).groups).toEqual(
      groups.slice(1, 3).map((group) => ({ ...group, rows: group.rows.slice(0, 1) })),
    );
    const { result } = await finish(call('duplicates.remove', request));
    expect(result).toMatchObject({ countRows: rows.length - surplus.length, countRemoved: surplus.length });
    expect(await cellsOf(dataset)).toEqual(rows.filter((_, index) => !surplus.includes(index + 1)));
  };
  await fc.assert(fc.asyncProperty(table, fc.constantFrom(undefined, [1], [2, 1]), holds), runs(12));
});

test('removing twice makes one step, and removing that brings the rows back', async () => {
  const dataset = await load('a,b\n1,x\n2,y\n1,x\n');
  const datasetId = dataset.id;
  await finish(call('duplicates.remove', { datasetId }));
  await finish(call('duplicates.remove', { datasetId }));
  const { versions, version } = await call('datasets.get', { datasetId });
  expect(versions.map(({ label }) => label)).toEqual(['Imported table.csv', 'Remove duplicate rows']);
  await finish(call('steps.remove', { datasetId, stepIds: [version.stepId] }));
  expect(await cellsOf(dataset)).toEqual([
    ['1', 'x'],
    ['2', 'y'],
    ['1', 'x'],
  ]);
});

test('a column that is not there is refused', async () => {
  const { id } = await load('a,b\n1,x\n');
  await expect(call('duplicates.find', { datasetId: id, columns: [2] })).rejects.toThrow('There is no column 3');
});
