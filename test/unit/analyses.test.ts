import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';
import { checking } from '../support/checking';

const files = scratch();
let opened, folder;
const assay = checking(driving(() => opened, files));
const reopen = async (at = folder) => {
  await opened?.close();
  opened = await openAssay({ folder: (folder = at), resources });
};
beforeEach(() => reopen(files.path('workspace')));
afterEach(() => opened.close());

const people = [
  ['id', 'email', 'age', 'country'],
  ['1', ' ann@Example.com', '34', 'DE'],
  ['2', '', '-1', 'DE'],
  ['2', 'cy@example.com', '150', 'FR'],
  ['4', 'secret-value', '20', 'FR'],
];
const settled = async () => {
  for (const job of await assay.call('jobs.list')) await assay.ended(job);
};
const cellsOf = async (dataset) => (await assay.page(dataset)).rows.map(({ cells }) => cells);

test('scores weigh an error twice and a warning once, and leave out what is skipped', async () => {
  const analysis = await assay.run(await assay.table(people), [
    { rule: 'notNull', columns: ['email'], coverage: 0.75 },
    { rule: 'between', columns: ['age'], params: { min: 0, max: 120 }, severity: 'warning' },
    { rule: 'required_column', columns: ['phone'] },
    { rule: 'min_value', columns: ['phone'], params: { min: 0 } },
  ]);
  expect(analysis.checks.map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'skipped']);
  expect(analysis).toMatchObject({ dqScore: (100 * (2 * 0.75 + 0.5 + 0)) / 5, qualityScore: 40, countFailingRows: 2 });
});

test('a filter picks the rows that are checked, and the rows that they are compared with', async () => {
  const analysis = await assay.run(await assay.table(people), [
    { rule: 'unique', columns: ['id'], filter: "country = 'FR'" },
    { rule: 'notNegative', columns: ['age'], filter: "country = 'DE' AND id > 0" },
    { rule: 'cleanse_email', columns: ['email'], filter: 'age < 30' },
  ]);
  expect(
    analysis.checks.map(({ countRows, countFailed, columnIndexes }) => [countRows, countFailed, columnIndexes]),
  ).toEqual([
    [2, 0, [0]],
    [2, 1, [2]],
    [2, 1, [1]],
  ]);
  expect((await assay.fields(analysis, 2, 'out_email', 'tag_value'))[0]).toEqual([' ann@Example.com', 'NOT_CHECKED']);
});

test('a broken check does not stop the others, and does not look like bad data', async () => {
  const { checks } = await assay.run(await assay.table(people), [
    { rule: 'nonesuch', columns: ['id'] },
    { rule: 'notNull', columns: ['phone'] },
    { rule: 'between', columns: ['age'], params: { min: 'young', max: 1 } },
    { rule: 'matchesPattern', columns: ['id'], params: { pattern: '(' } },
    { rule: 'notNull', columns: ['id'], filter: 'email::INTEGER > 0' },
    { rule: 'satisfiesExpression', params: { expression: 'ln(age) > 0' } },
    { rule: 'existsIn', columns: ['id'], params: { dataset: 'gone', column: 'id' } },
    { rule: 'notNull', columns: ['email'] },
    { rule: 'unique', columns: ['id'] },
  ]);
  expect(checks.map(({ status, countFailed }) => `${status} ${countFailed}`)).toEqual([
    ...Array(5).fill('error null'),
    'error 0',
    'error null',
    'failed 1',
    'failed 2',
  ]);
  expect(checks[5].message).toMatch(/could not be computed for 1 row\. In row 2: cannot take logarithm/i);
});

test('more checks than one scan holds keep their own rows', async () => {
  const rows = Array.from({ length: 60 }, (_, row) => [row + 1, row >> 1]);
  const specs = rows.map(([n]) =>
    n % 7 === 0
      ? { rule: 'unique', columns: 'half', filter: `n <= ${n}` }
      : { rule: 'satisfiesExpression', params: { expression: `n <> ${n}` } },
  );
  const analysis = await assay.run(await assay.table([['n', 'half'], ...rows]), specs);
  expect([
    await assay.failing(analysis, 2),
    await assay.failing(analysis, 6),
    await assay.failing(analysis, 59),
  ]).toEqual([[3], [1, 2, 3, 4, 5, 6], [60]]);
});

test('an analysis keeps its rows after a restart and a new version, and goes with its dataset', async () => {
  const dataset = await assay.table(people);
  const analysis = await assay.run(dataset, [
    { rule: 'notNegative', columns: ['age'] },
    { rule: 'unique', columns: ['id'] },
  ]);
  await assay.load('id,age\n9,9\n', { datasetId: dataset.id });
  await reopen();
  const { rows } = await assay.page(dataset, {
    analysisId: analysis.id,
    filters: [{ kind: 'failing' }],
    sort: { column: 2, descending: true },
  });
  expect(rows.map(({ row, failures }) => [row, failures.map(({ check }) => check)])).toEqual([
    [3, [1]],
    [2, [0, 1]],
  ]);
  await assay.call('datasets.delete', { datasetId: dataset.id });
  expect(['results', 'data/analyses', 'data/originals'].flatMap((store) => readdirSync(join(folder, store)))).toEqual(
    [],
  );
});

test('a check that could not run is refused when it is added', async () => {
  const { id: datasetId } = await assay.table(people);
  const add = (spec, owner = datasetId) => assay.call('checks.add', { datasetId: owner, specs: [spec] });
  await expect(add({ rule: 'notNull', columns: ['phone'] })).rejects.toThrow('There is no column named phone.');
  await expect(add({ rule: 'between', columns: ['age'], params: { min: 2, max: 1 } })).rejects.toThrow(
    'min is above max.',
  );
  await expect(add({ rule: 'notNull', columns: ['age'], filter: 'agee > 1' })).rejects.toThrow(
    /filter does not compile/,
  );
  await expect(add({ rule: 'notNull', columns: ['age'] }, null)).rejects.toThrow(/no file-level rule/);
  await expect(add({ rule: 'max_null_percent', columns: ['age'], params: { max: 101 } }, null)).rejects.toThrow(/max/);
  expect((await add({ rule: 'cleanse_email', columns: ['EMAIL'] }))[0].title).toBe('Cleanse EMAIL (email address)');
});

test('file-level rules run on every import, and a failed error names rules and score but no value', async () => {
  const specs = [
    { name: 'Ages are real', rule: 'max_value', columns: ['AGE'], params: { max: 120 } },
    { rule: 'unique', columns: ['id'], severity: 'warning' },
    { rule: 'min_value', columns: ['amount'], params: { min: 0 } },
  ];
  await assay.call('checks.add', { datasetId: null, specs });
  const dataset = await assay.table(people);
  await assay.table([['id'], ['1'], ['1']]);
  await settled();
  expect((await assay.call('datasets.get', { datasetId: dataset.id })).version.analysis.countChecks).toEqual({
    passed: 0,
    failed: 2,
    skipped: 1,
    error: 0,
  });
  expect(await assay.call('notifications.list')).toMatchObject([
    { datasetId: dataset.id, read: false, message: 'Failed: Ages are real. Score 0, quality score 0.' },
  ]);
});

test('rules are suggested from the profile, until they are dismissed or switched off', async () => {
  const rows = ['212', '415', '312'].map((area) => [
    `a${area}@example.com`,
    `(${area}) 555-0123`,
    '+44 20 7946 0958',
    `1${area[0]}/12/2024`,
    '2024-01-01',
    `${area}.5`,
  ]);
  const { id: datasetId } = await assay.table([['email', 'phone', 'mobile', 'day', 'iso', 'n'], ...rows]);
  const suggested = async () =>
    (await assay.call('checks.suggestions', { datasetId })).map(({ spec }) => `${spec.rule} ${spec.columns}`);
  expect(await suggested()).toEqual([
    'cleanse_email email',
    'cleanse_usa_phone phone',
    'cleanse_phone mobile',
    'cleanse_date day',
  ]);
  await assay.call('checks.add', {
    datasetId,
    specs: [{ rule: 'cleanse_date', columns: ['day'] }],
    status: 'archived',
  });
  await assay.call('rules.enable', { name: 'cleanse_email', enabled: false });
  expect(await suggested()).toEqual(['cleanse_usa_phone phone', 'cleanse_phone mobile']);
  expect((await assay.run({ id: datasetId }, [{ rule: 'cleanse_email', columns: ['email'] }])).checks[0].status).toBe(
    'skipped',
  );
});

test('a check follows the dataset that it looks at to a new name', async () => {
  const other = await assay.table([['code'], ['DE']], 'countries.csv');
  const dataset = await assay.table(people);
  await assay.call('checks.add', {
    datasetId: dataset.id,
    specs: [{ rule: 'existsIn', columns: ['country'], params: { dataset: 'countries', column: 'code' } }],
  });
  await assay.call('datasets.update', { datasetId: other.id, name: 'Lands' });
  expect(await assay.failing(await assay.run(dataset))).toEqual([3, 4]);
});

test('cleansers apply in order, once, and the version that they make can be undone and outlives its copy', async () => {
  const dataset = await assay.load('amount;country\n1.234,5;Deutschland\n1,250; germany \n2.000;Narnia\n');
  await assay.call('checks.add', {
    datasetId: dataset.id,
    specs: [
      {
        rule: 'cleanse_replace',
        columns: ['country'],
        params: {
          [(await assay.call('rules.catalog')).find(({ name }) => name === 'cleanse_replace').parameters[0].name]: {
            Deutschland: 'Germany',
          },
        },
      },
      { rule: 'cleanse_country', columns: ['country'] },
      { rule: 'cleanse_number', columns: ['amount'] },
    ],
  });
  const cleanse = async () => (await assay.finish(assay.call('cleansing.apply', { datasetId: dataset.id }))).result;
  expect([await cleanse(), await cleanse()]).toMatchObject([
    { countRows: 3, countChangedCells: 5 },
    { countRows: 3, countChangedCells: 0 },
  ]);
  await settled();
  await opened.close();
  rmSync(join(folder, 'data/tables'), { recursive: true });
  await reopen();
  expect(await cellsOf(dataset)).toEqual([
    ['1234.5', 'DE'],
    ['1.250', 'DE'],
    ['2000', 'Narnia'],
  ]);
  const { steps, profile } = await assay.call('datasets.get', { datasetId: dataset.id });
  expect(profile.variables[0].sum).toBe(dataset.profile.variables[0].sum);
  await assay.finish(assay.call('steps.remove', { datasetId: dataset.id, stepIds: steps.map(({ id }) => id) }));
  expect((await cellsOf(dataset))[1]).toEqual(['1,250', ' germany ']);
});

describe('recipes', () => {
  const read = (text, name = 'recipe.yaml') => assay.call('recipes.read', { path: files.write(text, name) });
  const adult = (limit) => ({
    name: 'adult',
    inputs: [{ name: 'age', dataType: 'INTEGER' }],
    conditions: [{ name: 'young', when: `age < ${limit}`, result: 'INVALID' }],
  });

  test.each(['recipe.yaml', 'recipe.json'])(
    '%s carries settings, rules and checks to another workspace, and leaves its rules alone',
    async (name) => {
      await assay.publish(adult(18));
      const dataset = await assay.load('007|17\n008|30\n', { settings: { headerRows: 0 } });
      await assay.finish(
        assay.call('columns.configure', {
          datasetId: dataset.id,
          columns: [{ name: 'column_1', settings: { businessImpact: 10, allowNull: true } }],
        }),
      );
      await assay.call('checks.add', {
        datasetId: dataset.id,
        specs: [
          { rule: 'adult', columns: ['column_2'], coverage: 0.9 },
          { rule: 'expectedValues', columns: ['column_1'], params: { list: ['007', 'no', '1.10'] } },
        ],
      });
      const path = files.path(name);
      await assay.call('recipes.save', { datasetId: dataset.id, path });
      expect(readFileSync(path, 'utf8')).not.toMatch(/severity/);

      await reopen(files.path('workspace'));
      await assay.publish(adult(99));
      const next = await assay.load('no|young\n007|12\n1.10|40\n1.2|50\n');
      const recipe = await assay.call('recipes.read', { path });
      await assay.finish(assay.call('recipes.apply', { datasetId: next.id, recipe }));
      const { result } = await assay.finish(assay.call('recipes.apply', { datasetId: next.id, recipe }));
      const analysis = await assay.call('analyses.get', { analysisId: result.analysisId });
      expect(analysis.checks.map(({ rule }) => rule)).toEqual(['adult_2', 'expectedValues']);
      expect([await assay.failing(analysis, 0), await assay.failing(analysis, 1)]).toEqual([[1, 2], [4]]);
      expect((await assay.call('datasets.get', { datasetId: next.id })).profile.variables[0].businessImpact).toBe(10);
    },
  );

  test('values stay as they are typed', async () => {
    const text =
      'checks:\r\n  - { rule: expectedValues, columns: 2024, coverage: 0.90, severity: Warning, params: { list: [01234, 1.10, True, NO, é] } }\r\n';
    for (const bytes of [text, `\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text, 'latin1')])
      expect((await read(bytes)).checks).toMatchObject([
        {
          columns: ['2024'],
          coverage: 0.9,
          severity: 'warning',
          params: { list: ['01234', '1.10', 'True', 'NO', 'é'] },
        },
      ]);
  });

  test.each([
    ['checks:\n  - rule: notNull\n    colums: [a]\n', /line 3: checks\.0: .*colums/],
    ['checks:\n  - rule: notNull\n    coverage: 95\n', /line 3: .*share from 0 to 1/],
    ['checks:\n  - { params: { pattern: "\\d" } }\n', /line 2: .*single quotes/],
    ['a,b\n1,2\n', /not a recipe/],
    [`checks: ${'['.repeat(5000)}${']'.repeat(5000)}`, /nest|line 1/],
  ])('a mistake is named with its line', (text, message) => expect(read(text)).rejects.toThrow(message));
});
