import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { assay as command } from '../support/cli';
import { parcels } from '../support/deliveries.mjs';

const { call, finish, load, path, write } = useAssay();
const yaml = (...lines) => write(lines.join('\n'), 'recipe.yaml');
const act = ({ id }, name, input = {}) => finish(call(name, { datasetId: id, ...input }));
const detailOf = ({ id }) => call('datasets.get', { datasetId: id });
const drop = async (dataset, file) =>
  act(dataset, 'recipes.apply', { recipe: await call('recipes.read', { path: file }) });
const addCheck = ({ id }, spec) => call('checks.add', { datasetId: id, specs: [spec] });
const statesOf = async (dataset) =>
  (await detailOf(dataset)).steps.map(({ state, sentence }) => `${state}: ${sentence}`);

async function exported(dataset) {
  const out = path('out.csv');
  await act(dataset, 'exports.table', { path: out });
  return readFileSync(out, 'utf8');
}
async function saved({ id }) {
  const file = path('recipe.yaml');
  await call('recipes.save', { datasetId: id, path: file });
  return file;
}
async function fixTowns(dataset) {
  await act(dataset, 'problems.find');
  const { findings } = await call('problems.get', { datasetId: dataset.id });
  await act(dataset, 'problems.fix', { findingId: findings.find(({ column }) => column === 'town').id });
}
function clean(text, recipe) {
  const out = path('clean.csv');
  const run = command(['clean', write(text), '--recipe', recipe, '--out', out, '--json']);
  return { ...run, file: existsSync(out) ? readFileSync(out, 'utf8') : undefined };
}

describe('a saved recipe', () => {
  test("reads next month's decimal commas as such, though this month's were cleansed", async () => {
    const january = await load(parcels(1));
    await addCheck(january, { rule: 'cleanse_number', columns: ['kilos'] });
    await act(january, 'cleansing.apply');
    const recipe = await saved(january);
    const { file } = clean(parcels(2), recipe);
    const column = (text, delimiter) =>
      text
        .trimEnd()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(delimiter)[5]);
    expect(column(file, ',').map(Number)).toEqual(
      column(parcels(2), ';').map((text) => Number(text.replace(',', '.'))),
    );

    const february = await load(parcels(2));
    await drop(february, recipe);
    await load(parcels(2), { datasetId: january.id });
    expect([await exported(february), await exported(january)]).toEqual([file, file]);
  });

  test('fixes typos before it upper-cases them, if the user did, and applies no cleanser that they did not', async () => {
    const dataset = await load(parcels(1));
    await addCheck(dataset, { rule: 'cleanse_text', columns: ['town'], params: { case: 'upper' } });
    await fixTowns(dataset);
    await act(dataset, 'cleansing.apply');
    await addCheck(dataset, { rule: 'cleanse_email', columns: ['email'] });
    const { file, json } = clean(parcels(1), await saved(dataset));
    expect(file).toBe(await exported(dataset));
    expect([/HAMBRUG/i.test(file), file.includes('@Example.COM'), json().countChangedCells]).toEqual([
      false,
      true,
      163,
    ]);
  });
});

describe('a recipe that is dropped on a dataset', () => {
  const fixes = 'checks: [{ rule: cleanse_cells, columns: [town], params: { fixes: [[Hambrug, Hamburg]] } }]';
  const replacing = (column, from, more = '') =>
    `  - { step: replace, column: ${column}, values: { ${from}: x }${more} }`;

  test('applies the fixes among its checks, as a step and once', async () => {
    const dataset = await load(parcels(1));
    for (let round = 0; round < 2; round++) await drop(dataset, yaml(fixes));
    expect(await exported(dataset)).not.toContain('Hambrug');
    expect(await statesOf(dataset)).toEqual(['applied: Replace 1 value in town']);
    expect(await call('checks.list', { datasetId: dataset.id })).toEqual([]);
  });

  test('keeps the steps of the dataset when it has the file read in another way', async () => {
    const dataset = await load(parcels(1));
    await fixTowns(dataset);
    await drop(dataset, yaml('import: { encoding: windows-1252 }'));
    expect((await detailOf(dataset)).version.settings).toEqual({ encoding: 'windows-1252' });
    expect(await exported(dataset)).not.toContain('Hambrug');
  });

  test('keeps its own order around a step that the dataset has, and switches that on', async () => {
    const dataset = await load('a,b,c\n1,2,3\n');
    await drop(dataset, yaml('steps:', replacing('b', 2, ', enabled: false')));
    const recipe = yaml('steps:', replacing('a', 1), replacing('b', 2), replacing('c', 3), replacing('a', 1));
    for (let round = 0; round < 2; round++) await drop(dataset, recipe);
    expect(await statesOf(dataset)).toEqual([...'abca'].map((name) => `applied: Replace 1 value in ${name}`));
  });

  test('keeps a step that does not fit, for the user to switch off', async () => {
    const dataset = await load('a,b\n1,2\n');
    await drop(dataset, yaml('steps:', replacing('c', 1), replacing('a', 1)));
    expect((await detailOf(dataset)).verdict.obstacle).toBe('step_misfit');
    await act(dataset, 'steps.switch', { stepId: (await detailOf(dataset)).steps[0].id, enabled: false });
    expect(await exported(dataset)).toMatch(/^a,b\r?\nx,2/);
  });
});

describe('the command line', () => {
  const table = 'id,code\n1,01234\n2,1.10\n2,1.10\n';

  test("writes a rule's output that is a new column", () => {
    const recipe = yaml(
      'rules:',
      '  - name: double',
      '    inputs: [{ name: id, dataType: INTEGER }]',
      '    conditions: [{ name: negative, when: id < 0, result: INVALID }]',
      '    outputs: [{ name: out_twice, expression: id * 2 }]',
      'checks: [{ rule: double, columns: [id] }]',
    );
    expect(clean(table, recipe).file).toMatch(/^id,code,out_twice\r?\n1,01234,2\r?\n2,1.10,4/);
  });

  test('counts what steps did, and tells of an edit whose row is absent', () => {
    const { file, json, stderr } = clean(
      table,
      yaml(
        'steps:',
        '  - { step: deduplicate }',
        '  - { step: replace, column: code, values: { 01234: 007 } }',
        '  - { step: edit, where: { id: 9 }, column: code, from: 1.10, to: 1.20 }',
      ),
    );
    expect(file.split(/\r?\n/)).toEqual(['id,code', '1,007', '2,1.10', '']);
    expect(json()).toMatchObject({ countRows: 2, countChangedCells: 1, countRemoved: 1, countUnmatched: 1 });
    expect(stderr).toMatch(/Make 1 edit to code, by id: 1 changed nothing/);
  });

  test.each([
    ['steps: [{ step: deduplicate, columns: [name] }]', /by name” does not fit table\. There is no column named name/],
    ['steps: [{ step: pivot }]', /line 1: steps\.0\.step: there is no step named pivot\. The kinds are cleanse, /],
    ['steps: [deduplicate]', /must say its kind/],
    ['checks: [{ rule: cleanse_emial, columns: [code] }]', /no .* rule named cleanse_emial/],
  ])('writes nothing for the recipe %s', (text, message) => {
    expect(clean(table, yaml(text))).toMatchObject({
      status: 2,
      file: undefined,
      stderr: expect.stringMatching(message),
    });
  });

  test('tells of the rows that a cleanser could not mend', () => {
    const recipe = yaml('steps: [{ step: cleanse, rule: cleanse_date, columns: [day] }]');
    expect(clean('id,day\n1,03/04/2024\n2,05/06/2024\n3,\n', recipe).stderr).toMatch(/2 rows could not be mended/);
  });

  test('does not pass a table whose step names it wrongly', () => {
    const recipe = yaml(
      'steps: [{ step: deduplicate, dataset: tabel }]',
      'checks: [{ rule: notNull, dataset: table, columns: [id] }]',
    );
    expect(command(['check', write(table), '--recipe', recipe])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('has steps for tabel'),
    });
    expect(clean(table, recipe).stderr).toContain("Left out: the recipe's steps for tabel");
  });

  test('checks what the steps leave, each on its own table, and applies no cleanser to do so', () => {
    const folder = dirname(write(table, 'orders.csv'));
    writeFileSync(join(folder, 'returns.csv'), 'id,email\n1,A@Example.com\n1,A@example.com\n');
    const recipe = yaml(
      'steps: [{ step: deduplicate, dataset: orders, columns: [id] }]',
      'checks:',
      '  - { rule: unique, columns: [id] }',
      '  - { rule: cleanse_email, dataset: returns, columns: [email] }',
      '  - { rule: unique, dataset: returns, columns: [email] }',
    );
    const { checks } = command(['check', folder, '--recipe', recipe, '--json']).json();
    expect(checks.map(({ status }) => status)).toEqual(['passed', 'failed', 'passed', 'passed']);
  });
});
