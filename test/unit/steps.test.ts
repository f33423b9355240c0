import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { openWorkspace } from '../../src-main/workspace/workspace';
import { idle } from '../faults/jobs';
import { asCsv, driving, resources, runs, scratch } from '../support/assay';
import { checking } from '../support/checking';
import { operating, sales } from '../support/operating';

const files = scratch();
const folder = files.path('workspace');
let assay;
beforeAll(async () => void (assay = await openAssay({ folder, resources })));
afterAll(() => assay.close());
const driver = checking(driving(() => assay, files));
const { call, ended, finish, load, publish } = driver;
const { cellsOf, ...operations } = operating(driver);

const detailOf = ({ id }) => call('datasets.get', { datasetId: id });
const change = async (name, { id }, input) => (await finish(call(name, { datasetId: id, ...input }))).result;
const add = (dataset, ...steps) => change('steps.add', dataset, { steps });
const configure = (dataset, name, settings) => change('columns.configure', dataset, { columns: [{ name, settings }] });
const statesOf = async (dataset) => (await detailOf(dataset)).steps.map(({ state }) => state);
const variableOf = async (dataset, name) => (await detailOf(dataset)).profile.variables.find((v) => v.name === name);
const replace = (column, values) => ({ step: 'replace', column, values });
const cleanse = (rule, column, params = {}) => ({ step: 'cleanse', rule, columns: [column], params });
const upper = (column) => cleanse('cleanse_text', column, { case: 'upper' });
const rule = (name, dataType, output, expression) => ({
  name,
  inputs: [{ name: 'given', dataType }],
  outputs: [{ name: output, expression }],
});

/** Leaves only what cannot be rebuilt. */
async function reopen(meanwhile = async () => {}) {
  await idle(driver);
  await assay.close();
  rmSync(join(folder, 'data/tables'), { recursive: true });
  await meanwhile();
  assay = await openAssay({ folder, resources });
}

const towns = 'id,town\n1,Bren\n2,Oslo\n2,Oslo\n';

describe('a list of steps', () => {
  test('loses only the step that is removed, though later ones were made after it', async () => {
    const dataset = await load(towns);
    const { stepIds } = await change('duplicates.remove', dataset);
    await add(dataset, replace('town', { Bren: 'Bern' }));
    await change('steps.remove', dataset, { stepIds });
    expect((await cellsOf(dataset)).map(([, town]) => town)).toEqual(['Bern', 'Oslo', 'Oslo']);
    expect((await detailOf(dataset)).versions.map(({ label }) => label)).toEqual([
      'Imported table.csv',
      'Replace 1 value in town',
    ]);
  });

  test('keeps the versions before a step that is switched off, and runs those after it again', async () => {
    const dataset = await load(towns);
    const { stepIds } = await add(dataset, { step: 'deduplicate' }, replace('town', { Bren: 'Bern' }), upper('town'));
    const [, deduplicated] = (await detailOf(dataset)).versions;
    await change('steps.switch', dataset, { stepId: stepIds[1], enabled: false });
    expect(await statesOf(dataset)).toEqual(['applied', 'off', 'applied']);
    expect((await detailOf(dataset)).version.madeFrom).toBe(deduplicated.id);
    expect((await cellsOf(dataset)).flat()).toEqual(['1', 'BREN', '2', 'OSLO']);
    await change('steps.switch', dataset, { stepId: stepIds[1], enabled: true });
    expect((await cellsOf(dataset)).flat()).toEqual(['1', 'BERN', '2', 'OSLO']);
  });

  test('counts a cell that two steps change once, and one that they change back not at all', async () => {
    const steps = [replace('town', { Bren: 'bern', Oslo: 'x' }), replace('town', { bern: 'Bern', x: 'Oslo' })];
    expect(await add(await load(towns), ...steps)).toMatchObject({ countChangedCells: 1, countRows: 3 });
  });

  test('keeps what the file stored in each column in line with a column that it adds', async () => {
    await publish(rule('copy', 'STRING', 'out_copy', 'given'));
    const dataset = await load('[{"n":1,"code":"1.10"},{"n":2,"code":"1.1"}]', { name: 'codes.json' });
    await add(dataset, cleanse('copy', 'n'));
    expect((await detailOf(dataset)).profile.import.storedTypes).toEqual([
      { numbers: 2, texts: 0 },
      { numbers: 0, texts: 2 },
      { numbers: 0, texts: 0 },
    ]);
  });

  test('gives the profile that an import of the same cells has', async () => {
    const dataset = await load('id,town,n\n1,a,5\n1,b,5\n2,c,x\n2,c,6\n3,d,7\n');
    await add(dataset, replace('town', { b: 'a' }), replace('n', { x: '6' }));
    const direct = await load('id,town,n\n1,a,5\n1,a,5\n2,c,6\n2,c,6\n3,d,7\n');
    const measures = ({ profile: { inputDataSetName, createdDate, import: report, ...rest } }) => rest;
    expect(measures(await detailOf(dataset))).toEqual(measures(direct));
  });

  test('counts the duplicate rows that it makes, where one column nearly tells rows apart', async () => {
    const dataset = await load(`${sales(1, 80)}7,x,1\n7,y,1\n8,x,1\n,x,2\n,y,2\n`);
    await add(dataset, replace('day', { y: 'x' }));
    expect([dataset.profile.countDuplicateRows, (await detailOf(dataset)).profile.countDuplicateRows]).toEqual([0, 2]);
  });

  test('agrees with a plain version on random tables, also when it is rebuilt', async () => {
    const names = ['a', '__proto__', `it's "c"`];
    const [text, place] = [fc.constantFrom('', 'x', 'X', "o'x", '__proto__'), fc.nat(2)];
    const action = fc.record({ kind: fc.nat(3), at: place, key: place, from: text, to: text, where: text });
    const changed = (rows, at, next) => rows.map((row) => row.with(at, next(row) ?? row[at]));
    const kinds = [
      ({ at, from, to }) => [
        replace(names[at], { [from]: to }),
        (rows) => changed(rows, at, (row) => (row[at] === from ? to : null)),
      ],
      ({ at, key, from, to, where }) => [
        { step: 'edit', column: names[at], where: { [names[key]]: where }, from, to },
        (rows) => changed(rows, at, (row) => (row[at] === from && row[key] === where ? to : null)),
      ],
      ({ at }) => [upper(names[at]), (rows) => changed(rows, at, (row) => row[at].toUpperCase())],
      () => [{ step: 'deduplicate' }, (rows) => [...new Map(rows.map((row) => [row.join(), row])).values()]],
    ];
    const expected = new Map();
    const holds = async (cells, actions) => {
      const rows = cells.map((row) => [...row, 'filled']);
      const dataset = await driver.table([[...names, 'rest'], ...rows]);
      const chosen = actions.map((each) => kinds[each.kind](each));
      await add(dataset, ...chosen.map(([step]) => step));
      expected.set(
        dataset,
        chosen.reduce((table, [, apply]) => apply(table), rows),
      );
      expect(await cellsOf(dataset)).toEqual(expected.get(dataset));
    };
    const table = fc.array(fc.tuple(text, text, text), { minLength: 1, maxLength: 12 });
    await fc.assert(fc.asyncProperty(table, fc.array(action, { minLength: 1, maxLength: 5 }), holds), runs(10));
    await reopen();
    for (const [dataset, rows] of expected) expect(await cellsOf(dataset)).toEqual(rows);
  });

  test('keeps each cell in its row in a table that DuckDB stores in several parts', async () => {
    const rowAt = (n) => [`${n}`, `a${n % 7}`, `b${n % 11}`];
    const dataset = await load(asCsv([['n', 'a', 'b'], ...Array.from({ length: 130_000 }, (_, n) => rowAt(n))]));
    await add(dataset, replace('a', { a3: 'three' }), upper('b'));
    const expected = (n) => [`${n}`, n % 7 === 3 ? 'three' : `a${n % 7}`, `B${n % 11}`];
    const path = files.path('out.csv');
    await finish(call('exports.table', { datasetId: dataset.id, path }));
    const lines = readFileSync(path, 'utf8').trimEnd().split(/\r?\n/).slice(1);
    expect([lines.length, lines.findIndex((line, n) => line !== expected(n).join())]).toEqual([130_000, -1]);
    const { rows } = await driver.page(dataset, { sort: { column: 0, descending: true } });
    expect(rows.map(({ cells }) => cells)).toEqual(Array.from({ length: 5000 }, (_, n) => expected(129_999 - n)));
  });

  test('leaves no file behind when its steps are removed or refused', async () => {
    const dataset = await load(towns);
    await idle(driver);
    const stored = () => ['results', 'data/originals'].map((name) => readdirSync(join(folder, name)).sort());
    const before = stored();
    await change('steps.remove', dataset, { stepIds: (await add(dataset, replace('id', { 1: '0' }))).stepIds });
    await expect(add(dataset, upper('town'), replace('city', { a: 'b' }))).rejects.toThrow(/no column named city/);
    expect([stored(), await statesOf(dataset)]).toEqual([before, []]);
  });

  test('reports an edit whose row has changed, and goes on', async () => {
    const dataset = await load(towns);
    await add(dataset, { step: 'edit', where: { id: '1' }, column: 'town', from: 'Bren', to: 'Bern' }, upper('town'));
    const { steps } = await load('id,town\n1,Rome\n5,Bren\n', { datasetId: dataset.id });
    expect(steps[0].effect).toMatchObject({ countUnmatched: 1, countChangedCells: 0 });
    expect((await cellsOf(dataset)).flat()).toEqual(['1', 'ROME', '5', 'BREN']);
  });

  test('removes a reviewed duplicate only while the row that is kept is there', async () => {
    const dataset = await load('id,name\n1,Ann\n2,Anne\n3,Bob\n4,Bobb\n');
    const groups = [
      { keep: ['1'], remove: [['2']] },
      { keep: ['3'], remove: [['4']] },
    ];
    await add(dataset, { step: 'deduplicate', columns: ['id'], groups });
    const { steps } = await load('id,name\n4,Bobb\n2,Anne\n1,Ann\n', { datasetId: dataset.id });
    expect((await cellsOf(dataset)).flat()).toEqual(['4', 'Bobb', '1', 'Ann']);
    expect(steps[0].effect).toMatchObject({ countRemovedRows: 1, countUnmatched: 1 });
  });
});

describe('a new delivery', () => {
  const [january, february] = ['id;kilos\n1;1,5\n2;2,25\n3;1.200,5\n', 'id;kilos\n1;7,522\n2;1,5\n3;2,25\n4;3,75\n'];

  test('is not read with the decimal point that a step gave the last one', async () => {
    const dataset = await load(january);
    await add(dataset, cleanse('cleanse_number', 'kilos'));
    await configure(dataset, 'kilos', { ...(await detailOf(dataset)).columnSettings[1], allowNull: true });
    const { profile } = await load(february, { datasetId: dataset.id });
    expect((await cellsOf(dataset)).map(([, kilos]) => kilos)).toEqual(['7.522', '1.5', '2.25', '3.75']);
    expect(profile.variables[1]).toMatchObject({ max: 7.522, allowNull: true });
  });

  test('keeps the settings of a column whose name differs in case', async () => {
    const dataset = await load('id,kilos\n1,"1,250"\n2,"2,500"\n');
    await configure(dataset, 'kilos', { decimalMark: ',' });
    await add(dataset, cleanse('cleanse_number', 'kilos'));
    await load('KILOS,id\n"7,522",1\n"3,125",2\n', { datasetId: dataset.id });
    expect((await cellsOf(dataset)).map(([kilos]) => kilos)).toEqual(['7.522', '3.125']);
  });

  test('is reported as failing once, however often its steps are switched', async () => {
    const { id: datasetId } = await load(towns);
    await call('checks.add', { datasetId, specs: [{ rule: 'unique', columns: ['id'] }] });
    const countTold = async () => {
      await idle(driver);
      return (await call('notifications.list')).filter((each) => each.datasetId === datasetId).length;
    };
    const { stepIds } = await add({ id: datasetId }, upper('town'));
    await idle(driver);
    await change('steps.switch', { id: datasetId }, { stepId: stepIds[0], enabled: false });
    expect(await countTold()).toBe(1);
    await load(towns, { datasetId });
    expect(await countTold()).toBe(2);
  });

  test('takes the checks that were suggested from it along, if it is deleted', async () => {
    const dataset = await load(sales(1, 80));
    const { version } = await load(sales(1, 80).replace(/^.*/, 'a,b,c'), { datasetId: dataset.id });
    await change('datasets.deleteVersions', dataset, { versionIds: [version.id] });
    await idle(driver);
    const named = (await call('checks.list', { datasetId: dataset.id })).flatMap(({ spec }) => spec.columns);
    expect(named).toContain(dataset.profile.variables[0].name);
    expect(named).not.toContain('a');
  });

  test('has the same import report after a step has added a column', async () => {
    await publish(rule('first', 'STRING', 'out_first', 'left(given, 1)'));
    const dataset = await load('name\nHale, Noah\nBrooks\nNunez\nOkafor\nLee\n');
    const reportOf = async () => {
      const path = files.path('report.csv');
      await change('imports.saveReport', dataset, { path });
      return readFileSync(path, 'utf8');
    };
    const before = await reportOf();
    await add(dataset, cleanse('first', 'name'));
    expect(await reportOf()).toBe(before);
  });

  test('stops at a step that does not fit, names it, and is not passed until that is switched off', async () => {
    const dataset = await load(towns);
    const { stepIds } = await add(dataset, replace('town', { Bren: 'Bern' }), { step: 'deduplicate' });
    await call('checks.add', { datasetId: dataset.id, specs: [{ rule: 'notNull', columns: ['id'] }] });
    await load('id,city\n7,Rome\n7,Rome\n', { datasetId: dataset.id });
    await idle(driver);
    expect(await detailOf(dataset)).toMatchObject({
      verdict: { status: 'not_checked', obstacle: 'step_misfit', reason: expect.stringContaining('value in town') },
      steps: [{ state: 'misfit', cause: 'There is no column named town.' }, { state: 'waiting' }],
    });
    await expect(add(dataset, upper('city'))).rejects.toThrow(/Switch it off or remove it first/);
    await change('steps.switch', dataset, { stepId: stepIds[0], enabled: false });
    await idle(driver);
    expect([(await detailOf(dataset)).verdict.status, await cellsOf(dataset)]).toEqual(['passed', [['7', 'Rome']]]);
  });

  test('stays in use when a scan brings it while a step runs', async () => {
    const store = await operations.folder({ 'sales.csv': sales(1, 20_000) });
    const dataset = await operations.datasetOf(await operations.run(store.id));
    store.put('sales.csv', 'id,day,amount\n1,new,3\n');
    await Promise.all([add(dataset, upper('day')), operations.run(store.id, { type: 'scan' })]);
    expect(await cellsOf(dataset)).toEqual([['1', 'NEW', '3']]);
  });

  test('is not put out of use by a change that started from an older version', async () => {
    const dataset = await load(towns);
    await load('id,town\n9,Rome\n', { datasetId: dataset.id });
    await reopen(async () => {
      const workspace = await openWorkspace(folder);
      const stale = { from: dataset.version.id, to: dataset.version.id, versions: [], steps: [], misfit: null };
      await expect(
        workspace.datasets.advance(dataset.id, stale).finally(() => workspace.close()),
      ).rejects.toMatchObject({ code: 'conflict' });
    });
    expect(await cellsOf(dataset)).toEqual([['9', 'Rome']]);
  });

  test('can be deleted with what steps made of it, and the one before gets the steps added since', async () => {
    const dataset = await load(towns);
    const mistake = await load('id,town\n9,Rome\n', { datasetId: dataset.id });
    await add(dataset, upper('town'));
    await change('datasets.deleteVersions', dataset, { versionIds: [mistake.version.id] });
    const { versions } = await detailOf(dataset);
    expect(versions.map(({ deliveryId }) => deliveryId)).toEqual([dataset.version.id, dataset.version.id]);
    expect((await cellsOf(dataset))[0]).toEqual(['1', 'BREN']);
  });
});

describe('how a column is read', () => {
  const weights = 'id,price,kilos\n1,"1,5","7,522"\n2,"2,25","1,250"\n3,"3,75","2,500"\n3,"3,75","2,500"\n';

  test('does not follow the decimal point that a step gave another column', async () => {
    const dataset = await load(weights);
    expect((await variableOf(dataset, 'kilos')).max).toBe(7.522);
    await add(dataset, cleanse('cleanse_number', 'price'), { step: 'deduplicate' });
    expect((await variableOf(dataset, 'kilos')).max).toBe(7.522);
  });

  test('is kept by a written rule that gives numbers', async () => {
    await publish(rule('doubled', 'DECIMAL', 'out_given', 'given * 2'));
    const dataset = await load(weights);
    await add(dataset, cleanse('doubled', 'kilos'));
    expect(await variableOf(dataset, 'kilos')).toMatchObject({ max: 15.044, min: 2.5, countMismatched: 0 });
  });

  test('is set for the raw file, and the steps run again, if none has rewritten the column', async () => {
    const dataset = await load('id,day\n1,01/02/2024\n2,03/04/2024\n');
    await add(dataset, cleanse('cleanse_date', 'day'));
    await configure(dataset, 'day', { dateOrder: 'dmy' });
    expect((await cellsOf(dataset)).map(([, day]) => day)).toEqual(['2024-02-01', '2024-04-03']);
    expect(await statesOf(dataset)).toEqual(['applied']);
  });

  test('is a step of its own after one that rewrote the column, and leaves the raw file alone', async () => {
    const dataset = await load('id;kilos\n1;1,5\n2;2,25\n');
    await add(dataset, cleanse('cleanse_number', 'kilos'));
    await configure(dataset, 'kilos', { type: 'string' });
    const { steps, profile } = await load('id;kilos\n1;3,5\n2;4,75\n', { datasetId: dataset.id });
    expect(steps.at(-1).sentence).toBe('Change how kilos is read');
    expect(profile.variables[1]).toMatchObject({ type: 'string', max: '4.75' });
  });

  test('is no reason to run steps again when only its importance changes', async () => {
    const dataset = await load(towns);
    await add(dataset, upper('town'), { step: 'deduplicate' });
    const { version } = await detailOf(dataset);
    await configure(dataset, 'town', { businessImpact: 10 });
    expect((await detailOf(dataset)).version.id).toBe(version.id);
    expect((await variableOf(dataset, 'town')).businessImpact).toBe(10);
  });
});

describe('cleansing', () => {
  test('names the cleanser whose column is missing, which can then be left out', async () => {
    const dataset = await load('town,city\nBern,Bern\nOslo,Oslo\n');
    const specs = [upper('town'), upper('city')].map(({ step, ...spec }) => spec);
    const [fitting] = await call('checks.add', { datasetId: dataset.id, specs });
    await load(towns, { datasetId: dataset.id });
    const { error } = await ended(call('cleansing.apply', { datasetId: dataset.id }));
    expect(error.message).toMatch(/city.*There is no column named city/);
    expect(await change('cleansing.apply', dataset, { checkIds: [fitting.id] })).toMatchObject({
      countChangedCells: 3,
    });
  });

  test("adds a rule's new output as a column, once, and overwrites none", async () => {
    await publish(rule('initial', 'STRING', 'out_initial', 'left(given, 1)'));
    const dataset = await load('out_initial,town\nkept,Bern\nkept,Oslo\n');
    await add(dataset, cleanse('initial', 'town'));
    expect((await add(dataset, cleanse('initial', 'town'))).stepIds).toEqual([]);
    await reopen();
    expect((await detailOf(dataset)).profile.variables.at(-1).name).toBe('out_initial_2');
    expect((await cellsOf(dataset)).flat()).toEqual(['kept', 'Bern', 'B', 'kept', 'Oslo', 'O']);
  });

  test('runs again when its rule is published again, and an older delivery keeps its cells', async () => {
    const { id: ruleId } = await publish(rule('marked', 'STRING', 'out_given', "given || '!'"));
    const dataset = await load('id,town\n1,Bern\n');
    await add(dataset, cleanse('marked', 'town'));
    const { version: older } = await detailOf(dataset);
    await load('id,town\n1,Oslo\n', { datasetId: dataset.id });
    await call('rules.save', { ruleId, definition: rule('asked', 'STRING', 'out_given', "given || '?'") });
    await call('rules.publish', { ruleId });
    await reopen();
    expect(await cellsOf(dataset)).toEqual([['1', 'Oslo?']]);
    const sides = { old: { datasetId: dataset.id, versionId: older.id }, new: { datasetId: dataset.id } };
    await finish(call('comparisons.run', { ...sides, key: ['id'] }));
    expect(JSON.stringify(await call('comparisons.rows', { ...sides, kind: 'changed' }))).toContain('Bern!');
    await expect(call('rules.delete', { ruleId })).rejects.toThrow(/asked is used by steps/);
  });

  test('with the help of another dataset keeps its cells when that is deleted', async () => {
    const other = await load('code,name\nBE,Bern\n', { name: 'cantons.csv' });
    await publish({
      ...rule('named', 'STRING', 'out_given', 'coalesce(max(full_name), given)'),
      kind: 'CROSS_TABLE',
      joinedInputs: [{ name: 'full_name', dataType: 'STRING' }],
    });
    const dataset = await load('id,canton\n1,BE\n2,ZH\n');
    const join = { dataset: 'cantons', parentKey: 'canton', joinedKey: 'code', columns: ['name'] };
    await add(dataset, { ...cleanse('named', 'canton'), join });
    await call('datasets.delete', { datasetId: other.id });
    await reopen();
    expect((await cellsOf(dataset)).flat()).toEqual(['1', 'Bern', '2', 'ZH']);
  });
});
