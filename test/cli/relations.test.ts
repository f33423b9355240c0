import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const { path, write } = scratch();
const file = write('name,x,y\nAda,1,10\nBo,2,20\nCy,9,100\nDi,10,90\nEd,,5\n');

test('correlate gives a matrix for each method, in the order of the columns asked for', () => {
  const asked = ['--columns', 'y,x', '--method', 'kendall', '--method', 'spearman', '--json'];
  const matrix = (value) => [
    [1, expect.closeTo(value, 12)],
    [expect.closeTo(value, 12), 1],
  ];
  expect(assay(['correlate', file, ...asked]).json()).toMatchObject([
    { method: 'kendall', count: 5, variables: ['y', 'x'], coefficients: matrix(2 / 3) },
    { method: 'spearman', coefficients: matrix(0.8) },
  ]);
});

test('a column in doubt is read as the columns that were not asked for say', () => {
  const dates = write('sure,doubt,n\n25/01/2024,01/03/2024,3\n26/01/2024,02/02/2024,2\n27/01/2024,03/01/2024,1\n');
  const swapped = write('sure,doubt,n\n01/25/2024,01/03/2024,3\n01/26/2024,02/02/2024,2\n01/27/2024,03/01/2024,1\n');
  const tau = (table) => assay(['correlate', table, '--columns', 'doubt,n', '--json']).json()[2].coefficients[0][1];
  expect([tau(dates), tau(swapped)]).toEqual([1, -1]);
});

test("cluster gives centroids in the columns' units, and saves its chart", () => {
  const svg = path('clusters.svg');
  const found = assay(['cluster', file, '--columns', 'x,y', '--clusters', '2', '--svg', svg, '--json']).json();
  expect(found).toMatchObject({ method: 'kmeans', count: 4, countLeftOut: 1, variables: ['x', 'y'] });
  expect(found.clusters.map(({ centroid, size }) => [...centroid, size]).sort()).toEqual([
    [1.5, 15, 2],
    [9.5, 95, 2],
  ]);
  expect(readFileSync(svg, 'utf8')).toMatch(/^<svg/);
});

test.each([
  [['cluster', '--columns', 'x,nope'], 'There is no column named "nope"'],
  [['cluster', '--columns', 'x,y', '--clusters', '5'], 'only 4 distinct points'],
  [['correlate', '--columns', 'x'], 'choose at least two'],
])('%j is refused with its cause', (args, message) => {
  expect(assay([...args, file])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
