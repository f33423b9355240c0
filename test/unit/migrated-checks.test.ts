import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../src-main/workspace/migrations';
import { format1 } from '../../src-main/workspace/migrations/format-1';
import { Results } from '../../src-main/workspace/results';
import { openSqlite, select } from '../../src-main/workspace/sqlite';

async function format1Catalog() {
  const database = await openSqlite();
  onTestFinished(() => database.close());
  database.run(`${format1}; PRAGMA user_version = 1`);
  return database;
}

test('jobs that scripts knew by their last chunk, or as numerics, are found by a tag', async () => {
  const database = await format1Catalog();
  const jobs = [
    { id: 'a', type: 'import', datasetId: 'd', lastChunk: 'digest' },
    { id: 'b', type: 'numerics', datasetId: 'd' },
    { id: 'c', type: 'profile', datasetId: 'd' },
  ];
  for (const job of jobs)
    database.run("INSERT INTO jobs (id, status, job) VALUES (?, 'succeeded', ?)", [job.id, JSON.stringify(job)]);
  await migrate(database, new Results());
  const found = select(database, 'SELECT job FROM jobs ORDER BY id').map(({ job }) => JSON.parse(job));
  expect(found.map(({ type, tag, lastChunk }) => [type, tag, lastChunk])).toEqual([
    ['import', 'digest', undefined],
    ['task', 'numerics d', undefined],
    ['profile', undefined, undefined],
  ]);
  const [{ detail }] = select(database, "EXPLAIN QUERY PLAN SELECT job FROM jobs WHERE job ->> 'tag' = ?", 'digest');
  expect(detail).toContain('jobsByTag');
});

test('a stored fix still counts in no score, and a damaged result does not stop the upgrade', async () => {
  const [database, results] = [await format1Catalog(), new Results()];
  database.run("INSERT INTO datasets (id, name, createdAt, source, versionId) VALUES ('d', 'orders', '', '{}', 'v')");
  database.run(
    "INSERT INTO versions VALUES ('v', 'd', 1, '', '', 'f', 'orders.csv', 0, NULL, NULL, '{}', '[]', 'p', 0, 0, NULL, NULL, 'null', 'null')",
  );
  const checks = [{ rule: 'Cleanse_Cells' }, { rule: 'notNull' }];
  const old = await results.put({ checks });
  const insert = "INSERT INTO analyses VALUES (NULL, ?, 'd', 'v', ?, 0, '{}')";
  database.run(insert, ['sound', old]);
  database.run(insert, ['damaged', 'gone']);
  await migrate(database, results);
  const [sound, damaged] = select(database, 'SELECT resultId FROM analyses ORDER BY sequence');
  expect((await results.get(sound.resultId)).checks).toEqual([{ rule: 'Cleanse_Cells', unscored: true }, checks[1]]);
  expect((await results.get(old)).checks[0]).toEqual({ rule: 'Cleanse_Cells' });
  expect(damaged.resultId).toBe('gone');
});
