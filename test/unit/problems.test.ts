import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepFor } from '../../src-main/engine/problems/proposals';
import { editDistance } from '../../src-main/engine/problems/edit-distance';
import { rowsOf } from '../../src-shared/problems/problems';
import { sentenceOf } from '../../src-shared/steps/step';
import { runs, useAssay } from '../support/assay';
import { checking } from '../support/checking';
import { seeded } from '../support/seeded.mjs';

const assay = checking(useAssay());

const places = ['Lisbon', 'Madrid', 'Oslo', 'Vienna', 'Zürich', 'Dublin', 'Prague', 'Athens'];
function shipments(count = 400) {
  const { below, pick, normal } = seeded(5);
  return Array.from({ length: count }, (_, row) => {
    const depot = below(24);
    return {
      parcel_id: String(1000 + row),
      depot: `D${100 + depot}`,
      city: places[depot % 8],
      service: pick(['Standard delivery', 'Express delivery', 'Grade 1', 'Grade 2']),
      street: `${pick(['Harbour', 'Station', 'Orchard', 'Market'])} ${pick(['Road', 'Avenue', 'Crescent'])} ${1 + below(300)}`,
      tracking: `AB-${10_000 + below(90_000)}`,
      kilos: (5 * Math.exp(normal() / 2)).toFixed(2),
      sent: new Date(Date.UTC(2024, 0, 1 + below(300))).toISOString().slice(0, 10),
      email: `user${below(1e5)}@example.com`,
    };
  });
}
const load = (records) => assay.table([Object.keys(records[0]), ...records.map(Object.values)]);

async function problemsIn({ id: datasetId }) {
  await assay.finish(assay.call('problems.find', { datasetId }));
  const { findings } = await assay.call('problems.get', { datasetId });
  const cells = await Promise.all(findings.map(({ id }) => assay.call('problems.cells', { datasetId, findingId: id })));
  return { findings, cells: cells.flat().sort((a, b) => a.row - b.row) };
}

const clean = shipments();
const otherCity = (row) => places[(places.indexOf(clean[row].city) + 1) % 8];
/** A row, its column, what is put there, and the kind and suggestion that should come back. */
const faults = [
  [3, 'city', 'ZÃ¼rich', 'garbled', 'Zürich'],
  [10, 'tracking', 'N/A', 'placeholder', ''],
  [11, 'kilos', '-999', 'placeholder', ''],
  [20, 'service', ' Grade 1', 'spaces', 'Grade 1'],
  [30, 'service', 'EXPRESS DELIVERY', 'case', 'Express delivery'],
  [40, 'kilos', '4.5 kg', 'unit', '4.5'],
  [41, 'kilos', '4k', 'unit', null],
  [50, 'service', 'Standrad delivery', 'spelling', 'Standard delivery'],
  [51, 'street', 'Orchard Avnue 977', 'spelling', 'Orchard Avenue 977'],
  [60, 'tracking', 'AB-1234', 'format', null],
  [61, 'sent', '2024-02-30', 'format', null],
  [62, 'email', 'user.example.com', 'format', null],
  [70, 'kilos', '4500.00', 'outlier', null],
  [71, 'sent', '2042-03-01', 'outlier', null],
  [80, 'city', otherCity(80), 'disagreement', clean[80].city],
  [90, 'city', '', 'blank', clean[90].city],
  [91, 'street', '', 'blank', null],
  [100, 'parcel_id', '1100', 'repeat', null],
  [300, 'parcel_id', '1100', 'repeat', null],
];
const dirty = clean.map((record, row) => ({
  ...record,
  ...Object.fromEntries(faults.filter(([at]) => at === row).map(([, column, text]) => [column, text])),
}));

test('a clean table has no problems, and a rare value that differs by a number is no typo', async () => {
  expect(
    (await problemsIn(await load([...clean, { ...clean[0], parcel_id: '9999', service: 'Grade 3' }]))).cells,
  ).toEqual([]);
});

test('each kind of fault is found, in just its cell, with the right value where there is one', async () => {
  const dataset = await load(dirty);
  const { findings, cells } = await problemsIn(dataset);
  const names = Object.keys(clean[0]);
  expect(
    cells.map(({ row, columnIndex, kind, suggestion }) => [row - 1, names[columnIndex], kind, suggestion]),
  ).toEqual(faults.map(([row, column, , kind, suggestion]) => [row, column, kind, suggestion]));
  for (const finding of findings) {
    expect((await assay.page(dataset, { filters: [rowsOf(finding, finding.suspects)] })).total).toBe(
      finding.countCells,
    );
    if (finding.check)
      expect((await assay.run(dataset, [finding.check])).checks[0]).not.toMatchObject({ status: 'error' });
  }
});

test('fixes are steps and no checks, leave out what was unticked, and are replayed by the recipe', async () => {
  const dataset = await load(dirty);
  const fix = async (kind, column, except = []) => {
    const { id } = (await problemsIn(dataset)).findings.find(
      (finding) => finding.kind === kind && finding.column === column,
    );
    return (await assay.finish(assay.call('problems.fix', { datasetId: dataset.id, findingId: id, except }))).result
      .countChangedCells;
  };
  await expect(fix('case', 'service', [0])).rejects.toThrow(/no suggestion/);
  expect([
    await fix('blank', 'city'),
    await fix('disagreement', 'city'),
    await fix('placeholder', 'tracking'),
    await fix('unit', 'kilos'),
  ]).toEqual([1, 1, 1, 1]);
  const cellsOf = async (each) => (await assay.page(each)).rows.map(({ cells }) => cells);
  const fixed = await cellsOf(dataset);
  expect([fixed[90][2], fixed[80][2], fixed[10][5], fixed[40][6], fixed[41][6]]).toEqual([
    clean[90].city,
    clean[80].city,
    '',
    '4.5',
    '4k',
  ]);

  expect(await assay.call('checks.list', { datasetId: dataset.id })).toEqual([]);

  const path = assay.path('fixes.yaml');
  await assay.call('recipes.save', { datasetId: dataset.id, path });
  const again = await load(dirty);
  await assay.finish(
    assay.call('recipes.apply', { datasetId: again.id, recipe: await assay.call('recipes.read', { path }) }),
  );
  expect(await cellsOf(again)).toEqual(fixed);
});

const suggestionsIn = async (records) =>
  (await problemsIn(await load(records))).cells.flatMap(({ suggestion }) => suggestion ?? []);
const amounts = Array.from({ length: 40 }, (_, n) => String(n + 1));

test.each([
  ['dose', ['12 mg', '5 mg', '20 mcg', '2 ml'], []],
  ['length', ['2 m', '12 mm'], []],
  ['amount', amounts, ['12 Mio', '5 dozen', '14a', '12 or more']],
  ['amount', amounts, ['5 lb', '7 kg']],
  ['weight_kg', amounts, ['25 g']],
  ['amount', [...amounts, ...amounts, ...amounts], ['99', '999', '850', '1200']],
  ['price', amounts.map((whole) => `${whole}.99`), ['9999.99']],
  ['blood', ['A+', 'O+', 'AB+'], ['AB-', 'O-']],
  ['diagnosis', ['Hypertension', 'Asthma'], ['Hypotension']],
  ['contact', ['Mario', 'Paul', 'Daniel'], ['Maria', 'Paula', 'Daniela']],
  [
    'title',
    Array.from(
      { length: 240 },
      (_, n) => `The ${n.toString(4).replace(/\d/g, (digit) => ['ba', 'do', 'ki', 'mu'][digit].repeat(2))}`,
    ),
    ['Thy Kingdom'],
  ],
  ['province', ['山东省', '河南省'], ['湖南省', '河北省']],
  ['province', ['Nan', 'Phuket', 'Krabi'], []],
  ['size', ['S', 'XL', 'XXL', 'XXX'], []],
  ['unit', ['mW', 'mW', 'mW', 'MW'], []],
  ['phrase', ['Oui', 'Non', 'Jamais'], ['Bonjour\u00a0!', 'ไทย\u200bไป', 'IRMÃ”']],
])('no fix changes the meaning of a cell of %s (%#)', async (name, common, rare) => {
  const cells = [...Array.from({ length: 240 }, (_, row) => common[row % common.length]), ...rare];
  expect(await suggestionsIn(cells.map((text, row) => ({ key: `k${row}`, [name]: text })))).toEqual([]);
});

test('one unit in several spellings is dropped, but not other text with it', async () => {
  const cells = [
    ...Array.from({ length: 90 }, (_, row) => ['12 oz', '12 ounces', '12 OZ.'][row % 3]),
    '9 oz. each',
    '8 lb',
  ];
  expect(await suggestionsIn(cells.map((size, row) => ({ key: `k${row}`, size })))).toEqual(Array(90).fill('12'));
});

test('a rare variant is left alone if its row bears it out, and is a typo if not', async () => {
  const record = (area, n, code = `${area}_test-${n % 8}`) => ({ area, test: `T${n % 8}`, code, n });
  const records = [
    ...Array.from({ length: 400 }, (_, n) => record('north', n)),
    ...Array.from({ length: 8 }, (_, n) => record('forth', n)),
    ...Array.from({ length: 200 }, (_, n) => ({ ...record('forth', n), test: '', code: '' })),
    record('north', 1, 'nrth_test-1'),
  ];
  expect(await suggestionsIn(records)).toEqual(['north_test-1']);
});

test('in a panel, a value that changes over time is no disagreement, and one that strays is', async () => {
  const panel = (isOdd) =>
    Array.from({ length: 600 }, (_, row) => {
      const [firm, year] = [Math.floor(row / 20), row % 20];
      return { firm: `F${firm}`, year: 2000 + year, seat: places[(firm + Number(firm % 5 === 0 && isOdd(year))) % 8] };
    });
  expect(await suggestionsIn(panel((year) => year === 19))).toEqual([]);
  expect(await suggestionsIn(panel((year) => year === 7))).toHaveLength(6);
});

test('a rare value whose row bears it out against its group gets no fix', async () => {
  const records = clean.map(({ depot, city }, row) => {
    const moved = row === 80 ? otherCity(80) : city;
    return { depot, city: moved, zone: places.indexOf(moved) % 2 ? 'odd' : 'even' };
  });
  const { cells } = await problemsIn(await load(records));
  expect(cells.map(({ row, columnIndex, suggestion }) => [row, columnIndex, suggestion])).toContainEqual([81, 1, null]);
});

test('no finding, fix or inferred check carries a masked value into a report', async () => {
  const dataset = await load(dirty);
  const { findings } = await problemsIn(dataset);
  const inferred = await assay.call('inference.recipe', { datasetIds: [dataset.id], level: 5 });
  const fixes = findings.flatMap((finding) => {
    const fixable = finding.suspects.filter(({ suggestion }) => suggestion !== null);
    return fixable.length > 0 ? [stepFor(finding, fixable, Object.keys(clean[0]))] : [];
  });
  const specs = [...findings.flatMap(({ check }) => check ?? []), ...inferred.checks];
  const { id: analysisId } = await assay.run(dataset, specs);
  const marks = [
    /\b1100\b/,
    /D1\d\d/,
    /Lisbon|Madrid|Oslo|Vienna|rich\b|Dublin|Prague|Athens/,
    /express|Standrad|Grade/i,
    /Orchard|Harbour/,
    /AB-\d/,
    /\b4500|4\.5 kg/,
    /20[24]\d-\d\d-/,
    /example\.com/,
  ];
  const report = async (choices) => {
    const path = assay.path('report.html');
    await assay.finish(assay.call('reports.save', { datasetId: dataset.id, analysisId, path, ...choices }));
    return readFileSync(path, 'utf8') + fixes.map(sentenceOf).join();
  };
  const open = await report({ showPersonalData: true });
  for (const [column, mark] of marks.entries()) {
    expect(open).toMatch(mark);
    const masked = await report({ alsoMask: dataset.profile.variables[column].personalData ? [] : [column] });
    expect(masked.split('\n').filter((line) => mark.test(line))).toEqual([]);
  }
});

test('a dismissal holds in later versions, and findings go stale when a column is read another way', async () => {
  const dataset = await load(dirty);
  const [{ id }] = (await problemsIn(dataset)).findings;
  await assay.call('problems.dismiss', { datasetId: dataset.id, findingId: id });
  await assay.finish(
    assay.call('columns.configure', {
      datasetId: dataset.id,
      columns: [{ name: 'parcel_id', settings: { type: 'string' } }],
    }),
  );
  expect(await assay.call('problems.get', { datasetId: dataset.id })).toBeNull();
  expect(
    (await problemsIn(dataset)).findings.filter(({ dismissed }) => dismissed).map((finding) => finding.id),
  ).toEqual([id]);
});

test('a fault is found among more different texts than are learnt from', async () => {
  const codes = Array.from({ length: 30_000 }, (_, row) =>
    row % 3000 === 7 ? `AB${100_000 + row}` : `AB-${100_000 + row}`,
  );
  expect(
    (await problemsIn(await assay.load(`code\n${codes.join('\n')}\n`))).cells.map(({ row }) => row % 3000),
  ).toEqual(Array(10).fill(8));
});

test('any table gives findings whose counts are those of their cells', async () => {
  const cell = fc.constantFrom(
    '',
    ' ',
    'N/A',
    '1',
    '2',
    '1e308',
    '-999',
    '5 kg',
    'Oslo',
    'oslo',
    'Olso',
    'a\nb',
    '2024-01-01',
    '😀',
    '"',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.tuple(cell, cell, cell), fc.integer({ min: 1, max: 25 })), { maxLength: 12 }),
      async (blocks) => {
        const rows = blocks.flatMap(([cells, times]) => Array(times).fill(cells));
        const { findings, cells } = await problemsIn(
          await assay.table([['key', 'a', 'b', 'c'], ...rows.map((cells, row) => [`k${row}`, ...cells])]),
        );
        expect(new Set(cells.map(({ row, columnIndex }) => `${row} ${columnIndex}`)).size).toBe(
          findings.reduce((sum, { countCells }) => sum + countCells, 0),
        );
      },
    ),
    runs(15),
  );
});

test('the edit distance is that of the textbook, up to its limit', async () => {
  const naive = (a, b) => {
    const d = (i, j) => {
      if (i === 0 || j === 0) return i + j;
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      return Math.min(
        d(i - 1, j) + 1,
        d(i, j - 1) + 1,
        d(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]),
        swapped ? d(i - 2, j - 2) + 1 : Infinity,
      );
    };
    return d(a.length, b.length);
  };
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 6 });
  await fc.assert(
    fc.property(
      text,
      text,
      fc.integer({ min: 1, max: 4 }),
      (a, b, most) => editDistance(a, b, most) === (naive(a, b) <= most ? naive(a, b) : Infinity),
    ),
    runs(500),
  );
});
