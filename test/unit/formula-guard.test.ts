import Papa from 'papaparse';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { guarded } from '../../src-main/engine/export/formulas';
import { asCsv, useAssay } from '../support/assay';

const { load, call, finish, path } = useAssay();

const harmless = [
  ...['-5', '+5', '-1.5e-7', '-12%', '-.5', '-inf', '-1.234,50 €', '-€ 5,00', "-1'234.50", '-1\u202f234,50\u00a0zł'],
  ...['-$5.00', '-(5.00)', '-USD 5', '-R$ 5,00', '-Rs. 500', '-5.00 EUR', '-3 °C', '-5 km/h', '-5k', '－500円'],
  ...['+44 7700 900077', '+1 (212) 555-0123', '+49 (0)30/123 456', '+1.212.555.0123 x12', '+1 212 555 0123 ext. 4'],
  ...['-', '--', '+', '+/-', '\tindented', 'a=b', 'ann@example.com'],
];
const formulas = [
  ...['=1+1', '=A1', '@SUM(A1)', '@name', ' =A1', '\t=A1', '\r=A1', '\n=A1', '＝SUM(A1)', '＋A1', '-\n1+A1'],
  ...['-A1', '+$A$1', '-USD5', '-R$5', '-RC', '-R[1]C', '+1:9', '-A:A', '-total', '-1+A1', '-1*total', '-1-B', '-1/RC'],
  ...['-NOW()', '-NOW ()', '+ABS (1)', '-1+SUM(1)', '+СУММ(1)', "-2+3+cmd|' /C calc'!A0", "+'1'!A1", '-5 x12+A1'],
];

test('a cell is guarded only if it could call a function or refer to a cell', async () => {
  const cells = [...harmless, ...formulas];
  const wanted = [...harmless, ...formulas.map((cell) => `'${cell}`)];
  expect(cells.map(guarded)).toEqual(wanted);

  const rows = [['id', 'cell'], ...cells.map((cell, id) => [id, cell])];
  const dataset = await load(asCsv(rows), { settings: { headerRows: 1, keepFooter: true } });
  const target = path('out.csv');
  const { result } = await finish(call('exports.table', { datasetId: dataset.id, path: target }));
  const written = Papa.parse(readFileSync(target, 'utf8'), { newline: '\n', skipEmptyLines: true }).data;
  expect(written.slice(1).map(([, cell]) => cell)).toEqual(wanted);
  expect(result.countGuarded).toBe(formulas.length);
});
