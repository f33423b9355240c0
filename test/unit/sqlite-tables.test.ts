import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { operating } from '../support/operating';

const steps = useAssay();
const { add, run, datasetOf, cellsOf } = operating(steps);

async function profiled(statements) {
  const database = new (await initSqlJs()).Database();
  database.run(statements);
  return run(await add({ kind: 'sqlite', path: steps.write(database.export(), 'a.db') }));
}

/** sql.js lacks these modules, so their tables are entered as SQLite would enter them. */
const virtual = (name, using) => `PRAGMA writable_schema = ON;
  INSERT INTO sqlite_master VALUES ('table', '${name}', '${name}', 0, 'CREATE VIRTUAL TABLE ${name} USING ${using}');`;

test("a view's functions give what they give in SQLite", async () => {
  const operation = await profiled('CREATE VIEW v AS SELECT log(1000) AS a, log(2, 8) AS b, mod(7, 4) AS c');
  expect((await cellsOf(await datasetOf(operation)))[0].map(Number)).toEqual([expect.closeTo(3), 3, 3]);
});

test('a full-text table is read, while indexes and shadow tables are left out', async () => {
  const shadows = [
    'notes_data',
    'notes_idx',
    'notes_docsize',
    'notes_config',
    'search_data',
    'box_node',
    'box_rowid',
    'box_parent',
  ];
  const operation = await profiled(`${[...shadows, 'box_content'].map((name) => `CREATE TABLE ${name} (a);`).join('')}
    CREATE TABLE notes_content (id INTEGER PRIMARY KEY, c0, c1); INSERT INTO notes_content VALUES (1, 'Milk', 'two litres');
    ${virtual('notes', 'fts5(title UNINDEXED, "body, in full", tokenize = "porter ascii")')}
    ${virtual('search', 'fts5(a, content=box_content)')} ${virtual('box', 'rtree(id, x0, x1)')}`);
  expect(operation.results.map(({ table }) => table)).toEqual(['box_content', 'notes']);
  const notes = await datasetOf(operation, 'notes');
  expect(notes.profile.variables.map(({ name }) => name)).toEqual(['title', 'body, in full']);
  expect(await cellsOf(notes)).toEqual([['Milk', 'two litres']]);
});

test('text that is not UTF-8 keeps its bytes, and is noted', async () => {
  const dataset = await datasetOf(
    await profiled(`CREATE TABLE t (town TEXT); INSERT INTO t VALUES (CAST(x'c573' AS TEXT)), ('Oslo')`),
  );
  expect(await cellsOf(dataset)).toEqual([['\\xc573'], ['Oslo']]);
  expect(dataset.profile.import.notes).toMatchObject([
    { kind: 'bad_text', count: 1, message: expect.stringMatching(/town.*UTF-8/) },
  ]);
});

test('each cell counts as what SQLite stores it as', async () => {
  const operation = await profiled(
    `CREATE TABLE t (version TEXT, mixed); INSERT INTO t VALUES ('1.10', 1), ('1.1', 2.5), ('', '3'), (NULL, x'01')`,
  );
  expect((await datasetOf(operation)).profile.import.storedTypes).toEqual([
    { numbers: 0, texts: 2 },
    { numbers: 2, texts: 1 },
  ]);
});
