import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { measureColumn, measuring } from '../../src-main/engine/profile/column';
import { measureFewValues, measureValues } from '../../src-main/engine/profile/measure-values';
import { sql } from '../../src-main/engine/sql/sql';
import { openWorkspace } from '../../src-main/workspace/workspace';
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
const rows = fc.array(fc.tuple(...kinds.map(cellOf)), { maxLength: 200, size: 'max' });
const rounded = (measures) =>
  JSON.parse(
    JSON.stringify(measures, (_, value) => (typeof value === 'number' ? Number(value.toPrecision(11)) : value)),
  );

test('the short cuts for a small table measure what the queries for a large one do', () =>
  fc.assert(
    fc.asyncProperty(rows, async (cells) => {
      const session = workspace.database.background();
      const name = await session.create([sql`c0 TEXT, c1 TEXT, c2 TEXT, c3 TEXT, c4 TEXT, c5 TEXT, c6 TEXT`]);
      await session.append(name, cells);
      const table = { name, columns: kinds.map((_, index) => `x${index}`), rowCount: cells.length };
      const columns = [sql`c0`, sql`c1`, sql`c2`, sql`c3`, sql`c4`, sql`c5`, sql`c6`];
      await measuring(session, table, [...kinds.keys()], async (measure) => {
        for (const [index, column] of columns.entries()) {
          const together = await measure(index, {}, {});
          expect(rounded(together)).toEqual(rounded(await measureColumn(session, table, index, {}, {})));
          const counts = sql`(SELECT ${column} AS text, count(*) AS n FROM ${name} WHERE text IS NOT NULL GROUP BY text)`;
          expect(rounded(await measureFewValues(session, counts, together.reading))).toEqual(
            rounded(await measureValues(session, counts, together.reading)),
          );
        }
      });
    }),
    runs(10),
  ));
