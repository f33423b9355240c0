import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asCsv, runs, useAssay } from '../support/assay';
import { seeded } from '../support/seeded.mjs';

const { column, load, call, finish, page } = useAssay();

const sum = (values) => values.reduce((total, value) => total + value, 0);
const tally = (values) => [
  ...values.reduce((counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1), new Map()).values(),
];

/** The textbook formulas, over every value. */
function naive(values) {
  const n = values.length;
  const sorted = values.toSorted((a, b) => a - b);
  const mean = sum(values) / n;
  const stdDev = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (n - 1));
  const standardised = (power) => sum(values.map((value) => ((value - mean) / stdDev) ** power));
  const quantile = (share) => {
    const rank = (n - 1) * share;
    return sorted[Math.floor(rank)] + (sorted[Math.ceil(rank)] - sorted[Math.floor(rank)]) * (rank % 1);
  };
  return {
    min: sorted[0],
    max: sorted.at(-1),
    sum: sum(values),
    mean,
    stdDev,
    q1: quantile(0.25),
    median: quantile(0.5),
    q3: quantile(0.75),
    skewness: (n / ((n - 1) * (n - 2))) * standardised(3),
    kurtosis:
      ((n * (n + 1)) / ((n - 1) * (n - 2) * (n - 3))) * standardised(4) - (3 * (n - 1) ** 2) / ((n - 2) * (n - 3)),
    countDistinct: tally(values).length,
    countUnique: tally(values).filter((count) => count === 1).length,
    entropy: -sum(tally(values).map((count) => (count / n) * Math.log2(count / n))),
  };
}

function expectClose(variable, expected) {
  for (const [name, value] of Object.entries(expected)) {
    expect(Math.abs(variable[name] - value), name).toBeLessThanOrEqual(1e-9 * Math.max(1, Math.abs(value)));
  }
}

test('the statistics of any numbers agree with the textbook formulas', () => {
  const number = fc.oneof(
    fc.integer({ min: -3, max: 3 }),
    fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 100),
    fc.integer({ min: 1, max: 1000 }).map(Math.sqrt),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(number, { minLength: 4, maxLength: 60 }), fc.nat(3), async (values, blanks) => {
      fc.pre(new Set(values).size > 1);
      const variable = await column([...values, ...Array(blanks).fill('')]);
      expectClose(variable, { ...naive(values), countMissing: blanks });
      expect(sum(variable.histogram.map(({ count }) => count))).toBe(values.length);
    }),
    runs(80),
  );
});

test('a large mean does not swamp a small deviation', async () => {
  const variable = await column(
    Array.from({ length: 1001 }, (_, index) => (index === 0 ? '70000000.2' : `70000000.${index % 2 ? 1 : 3}`)),
  );
  expect(variable.mean).toBe(70000000.2);
  expect(variable.stdDev).toBeCloseTo(0.1, 14);
});

test('patterns are exact when they are guessed from a sample', async () => {
  const { below, pick } = seeded(4);
  const makers = [
    () => `AB-${below(1e6)}`,
    () => `${pick(['é', 'ł', 'x', 'É', 'Ł'])}n${below(1e4)}`,
    () => pick(['NULL', 'ABCD', ' ', 'a*b', 'x'.repeat(70)]),
    () => below(1e9).toString(26).replace(/\d/g, 'z'),
  ];
  const cells = Array.from({ length: 12_000 }, () => pick(makers)());
  const mask = (text) =>
    text.length > 64
      ? '(long text)'
      : text
          .replace(/\p{Ll}+/gu, 'a')
          .replace(/\p{Lu}/gu, 'A')
          .replace(/\d/g, '9');
  const masks = cells.filter((cell) => cell !== 'NULL' && cell !== ' ').map(mask);
  const { patterns, countMissing } = await column(cells);
  expect([patterns.length, countMissing]).toEqual([10, cells.length - masks.length]);
  for (const { pattern, count, example } of patterns) {
    expect([count, mask(example)]).toEqual([masks.filter((other) => other === pattern).length, pattern]);
  }
});

test('lengths and types are exact when there are more patterns than are kept', async () => {
  const varied = Array.from({ length: 1500 }, (_, index) =>
    index.toString(2).replaceAll('0', '!').replaceAll('1', '#'),
  );
  expect(await column([...varied, ...varied, '~'.repeat(60), 'NULL'])).toMatchObject({
    type: 'string',
    maxLength: 60,
    countMissing: 1,
  });
});

const anyCell = {
  integer: fc.integer({ min: -5, max: 300 }).map(String),
  number: fc.constantFrom('1.5', '1.50', '0.3', '1,200.75', '-2', 'inf', '1e-7', '250000.1'),
  date: fc.constantFrom('2024-01-31', '13/02/2024', '1 Mar 2024', '1999-12-31'),
  datetime: fc.constantFrom(
    '2024-01-31 10:00',
    '2024-01-31T10:00:00.25',
    '2024-01-31T12:00:00+02:00',
    '2024-01-31 10:00:07',
  ),
  boolean: fc.constantFrom('true', 'FALSE', 'True'),
  string: fc.constantFrom('a', 'A', "o'b", 'é 1', '%_', '[x]', 'None'),
};
const fault = fc.constantFrom('', ' ', 'NULL', 'oops', 'NA');
const tables = fc.integer({ min: 1, max: 25 }).chain((height) =>
  fc.array(
    fc
      .constantFrom(...Object.values(anyCell))
      .chain((cell) =>
        fc.array(fc.oneof({ weight: 5, arbitrary: cell }, fault), { minLength: height, maxLength: height }),
      ),
    { minLength: 1, maxLength: 2 },
  ),
);
const loadColumns = (columns) =>
  load(asCsv([['k', ...columns.keys()], ...columns[0].map((_, row) => ['x', ...columns.map((cells) => cells[row])])]), {
    settings: { headerRows: 1, skipLines: 0, keepFooter: true },
  });

test('every count in a profile is the number of rows that its filter gives', () =>
  fc.assert(
    fc.asyncProperty(
      tables,
      fc.record({ allowNull: fc.boolean(), shouldBeUnique: fc.boolean() }),
      async (columns, settings) => {
        const dataset = await loadColumns(columns);
        await finish(call('columns.configure', { datasetId: dataset.id, columns: [{ name: '0', settings }] }));
        const { profile } = await call('datasets.get', { datasetId: dataset.id });
        const variable = profile.variables[1];
        const counts = [
          [{ kind: 'valid' }, variable.countValid],
          [{ kind: 'missing' }, variable.countMissing],
          [{ kind: 'mismatched' }, variable.countMismatched],
          [{ kind: 'infinite' }, variable.countInfinite],
          [{ kind: 'distinct' }, variable.countDistinct],
          [{ kind: 'unique' }, variable.countUnique],
          [{ kind: 'repeated' }, profile.countRows - variable.countMissing - variable.countUnique],
          [{ kind: 'good' }, variable.countGood],
          [{ kind: 'bad' }, profile.countRows - variable.countGood],
          ...variable.topValues.map(({ value, count }) => [{ kind: 'equals', value }, count]),
          ...variable.topMismatched.map(({ value, count }) => [{ kind: 'text', text: value }, count]),
          ...variable.patterns.map(({ pattern, count }) => [{ kind: 'pattern', pattern }, count]),
          ...(variable.histogram ?? []).flatMap(({ count }, index) =>
            count > 0 ? [[{ kind: 'bin', index }, count]] : [],
          ),
        ];
        for (const [filter, count] of counts) {
          expect((await page(dataset, { filters: [{ ...filter, column: 1 }] })).total, JSON.stringify(filter)).toBe(
            count,
          );
        }
        const rows = columns[0].map((_, row) => JSON.stringify(columns.map((cells) => cells[row])));
        expect(profile.countDuplicateRows).toBe(rows.length - new Set(rows).size);
        expect((await page(dataset, { filters: [{ kind: 'duplicateRows' }] })).total).toBe(profile.countDuplicateRows);
        const faults = (await page(dataset)).rows.flatMap((row) => row.faults.map(({ kind }) => kind));
        expect(faults.filter((kind) => kind === 'missing')).toHaveLength(profile.countMissing);
        expect(faults.filter((kind) => kind === 'mismatched')).toHaveLength(profile.countMismatched);
      },
    ),
    runs(50),
  ));

test('the score weighs each column by its impact, under its own settings', async () => {
  const { id: datasetId, profile } = await load('id,age\n1,30\n1,\n2,x\n3,41\n');
  expect(profile.profileScore).toBe(75);
  const columns = [
    { name: 'id', settings: { shouldBeUnique: true, businessImpact: 10 } },
    { name: 'age', settings: { allowNull: true, businessImpact: 1 } },
  ];
  await finish(call('columns.configure', { datasetId, columns }));
  const revised = await call('datasets.get', { datasetId });
  expect(revised.profile.profileScore).toBeCloseTo((10 * 50 + 1 * 75) / 11, 12);
  expect(revised.version.profileScore).toBe(revised.profile.profileScore);
});

test('rows sort by value, with mismatched and then missing cells last, and keep their numbers', async () => {
  const dataset = await load('k,n\nb,10\nA,\nc,9\nd,x\ne,"1,000.5"\nf,9\n');
  const order = async (query) => (await page(dataset, query)).rows.map(({ row }) => row);
  expect(await order({ sort: { column: 1, descending: false } })).toEqual([3, 6, 1, 5, 4, 2]);
  expect(await order({ sort: { column: 1, descending: true } })).toEqual([5, 1, 3, 6, 4, 2]);
  expect(
    await order({ sort: { column: 0, descending: false }, filters: [{ kind: 'range', column: 1, min: 9, max: '10' }] }),
  ).toEqual([1, 3, 6]);
  expect(await order({ filters: [{ kind: 'contains', text: 'a' }] })).toEqual([2]);
  await expect(order({ filters: [{ kind: 'range', column: 1, min: 'abc' }] })).rejects.toThrow('"abc" is not a number');
});
