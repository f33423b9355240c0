import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { measureColumn, measureColumns } from '../../src-main/engine/profile/column';
import { measureFewValues, measureValues } from '../../src-main/engine/profile/measure-values';
import { countTexts } from '../../src-main/engine/profile/places';
import { profileTable } from '../../src-main/engine/profile/profile';
import { sql } from '../../src-main/engine/sql/sql';
import { cell } from '../../src-main/engine/sql/table';
import { openWorkspace } from '../../src-main/workspace/workspace';
import { seeded } from '../support/seeded.mjs';
import { runs } from '../support/assay';

let workspace;
beforeAll(async () => void (workspace = await openWorkspace()));
afterAll(() => workspace.close());

const kinds = [
  fc.integer({ min: -300, max: 300 }).map(String),
  fc.bigInt({ min: 2n ** 62n, max: 2n ** 62n + 50n }).map(String),
  fc.oneof(
    fc.integer({ min: 0, max: 900 }).map((n) => (n / 8).toFixed(3)),
    fc.constantFrom('1', '1.0', 'inf', '-inf'),
  ),
  fc.integer({ min: 0, max: 400 }).map((day) => new Date(day * 864e5).toISOString().slice(0, 10)),
  fc.integer({ min: 0, max: 1e12 }).map((time) => new Date(time).toISOString()),
  fc.constantFrom('true', 'TRUE', 'false'),
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }),
];
const cellOf = (kind) => fc.oneof({ arbitrary: kind, weight: 9 }, fc.constantFrom(null, 'NA', ' ', 'oops', 'x1'));
const rows = fc.array(fc.tuple(...[...kinds, ...kinds].map(cellOf)), { maxLength: 200, size: 'max' });
const rounded = (measures) =>
  JSON.parse(
    JSON.stringify(measures, (_, value) => (typeof value === 'number' ? Number(value.toPrecision(11)) : value)),
  );

async function tableOf(cells, width = cells[0].length) {
  const session = workspace.database.background();
  const indexes = [...Array(width).keys()];
  const name = await session.create(indexes.map((index) => sql`${cell(index)} TEXT`));
  await session.append(name, cells);
  return { session, indexes, table: { name, columns: indexes.map((index) => `x${index}`), rowCount: cells.length } };
}

async function expectAlike({ session, table, indexes }) {
  const together = await measureColumns(session, table, indexes, () => ({}), { year: 2025 });
  for (const index of indexes)
    expect(rounded(together[index])).toEqual(rounded(await measureColumn(session, table, index, {}, { year: 2025 })));
  return together;
}

test('columns measure the same together as alone, and in one query as in several', () =>
  fc.assert(
    fc.asyncProperty(rows, async (cells) => {
      const { session, table, indexes } = await tableOf(cells, 2 * kinds.length);
      const together = await expectAlike({ session, table, indexes });
      const counts = sql`(${countTexts(table, indexes)})`;
      for (const kind of kinds.keys()) {
        const by = async (measure) => {
          const found = [];
          await measure(
            session,
            counts,
            [kind, kind + kinds.length],
            together[kind].reading,
            (_, { sample, ...rest }) => found.push({ ...rest, sample: sample.map(String).sort() }),
          );
          return rounded(found);
        };
        expect(await by(measureFewValues)).toEqual(await by(measureValues));
      }
    }),
    runs(4),
  ));

test('columns with enough values between them to guess their shapes measure as they do alone', async () => {
  const { below, pick } = seeded(1);
  const makers = [() => below(1e6), () => below(1e5) / 8, () => `${pick(['Åse', 'li', 'Ωμ', 'XY'])}-${below(1e4)}`];
  const row = () => [...makers, ...makers].map((make) => (below(20) ? String(make()) : pick([null, 'NA', ' 7', 'é8'])));
  await expectAlike(await tableOf(Array.from({ length: 2000 }, row)));
});

test('rows of a wide table that differ only in its dullest column are not duplicates', async () => {
  const row = (value, last) => [...Array(69).fill(value), last];
  const { session, table } = await tableOf([row('a', 'x'), row('a', 'y'), row('b', 'x'), row('c', 'x'), row('c', 'x')]);
  expect((await profileTable(session, table, { import: { notes: [] } })).countDuplicateRows).toBe(1);
});

test("a pattern's example does not depend on the order of values whose hashes begin alike", async () => {
  const [[first, second]] = await workspace.database.background().tuples(sql`
    SELECT min(text), max(text) FROM (SELECT range::VARCHAR AS text FROM range(10000, 99999))
    GROUP BY hash(text) >> 40 HAVING count(*) > 1 ORDER BY 1 LIMIT 1`);
  const patternsOf = async (cells) => {
    const { session, table } = await tableOf(cells);
    return (await measureColumn(session, table, 0, {}, { year: 2025 })).patterns;
  };
  expect(await patternsOf([[first], [second]])).toEqual(await patternsOf([[second], [first]]));
});
