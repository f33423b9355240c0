import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { changesIn, describeMatching } from '../../src-shared/compare/comparison';
import { asCsv, driving, resources, runs, scratch, useAssay } from '../support/assay';
import { seeded } from '../support/seeded.mjs';

const { load, call, finish } = useAssay();
const files = scratch();
const settings = { headerRows: 1, keepFooter: true };

async function compare(before, after, key?) {
  const side = async (rows) => ({
    datasetId: (await load(typeof rows === 'string' ? rows : asCsv(rows), { settings })).id,
  });
  const sides = { old: await side(before), new: await side(after) };
  await finish(call('comparisons.run', { ...sides, key }));
  const page = (kind, more = {}) => call('comparisons.rows', { ...sides, kind, ...more });
  return { ...(await call('comparisons.get', sides)), page, sides };
}
const table = (header, count, row) => [header, ...Array.from({ length: count }, (_, index) => row(index))];

test('the extra cells of a long line are not a new column', async () => {
  const { columns } = await compare(
    'id,item\n1,nut\n2,cog\n3,pin\n4,rod\n',
    'id,item\n1,nut\n2,cog,M8\n3,pin\n4,rod\n',
  );
  expect(columns.added).toEqual([]);
});

describe('rows', () => {
  test('are matched by a key that is found, whatever the order of rows and columns', async () => {
    const found = await compare(
      'town,id,price,gone\nRye,1,1.0,a\nEly,2,2.5,b\nDeal,3,3,c\nHove,4,,d\n',
      'price,ID,town,fresh\n2.75,2,Ely,x\n1.00,1,Rye,x\n9,5,Bath,x\n4,4,hove,x\n',
    );
    expect(found.columns).toEqual({
      added: ['fresh'],
      removed: ['gone'],
      retyped: [],
      shared: ['price', 'ID', 'town'],
    });
    expect(found.rows).toMatchObject({ key: ['ID'], added: 1, removed: 1, changed: 2, unchanged: 1 });
    expect(found.rows.cells).toEqual([
      { column: 'price', changed: 2, rewritten: 1 },
      { column: 'town', changed: 1, rewritten: 0 },
    ]);
    expect((await found.page('changed', { column: 'town' })).rows).toEqual([
      { oldRow: 4, newRow: 4, old: ['', '4', 'Hove'], new: ['4', '4', 'hove'], changed: [0, 2] },
    ]);
    expect(await found.page('changed', { offset: 1, limit: 1 })).toMatchObject({ total: 2, rows: [{ newRow: 4 }] });
    expect((await found.page('removed')).rows).toMatchObject([{ oldRow: 3, old: ['Deal', '3', '3', 'c'], new: null }]);
  });

  test.each([
    ['whole numbers and decimals', ['1', '2'], ['1.0', '2.5'], 1],
    ['decimal commas', ['1,5', '1.200,25'], ['1.50', '1200.25'], 0],
    ['dates in another form', ['31/01/2024', '01/02/2024'], ['2024-01-31', '2024-02-01'], 0],
    ['a date whose order only one side shows', ['13/02/2024', '01/02/2024'], ['02/02/2024', '1/2/2024'], 1],
    ['dates and times', ['2024-01-31', '2024-02-01'], ['2024-01-31 00:00:00', '2024-02-01 09:00:00'], 1],
    ['markers of no value', ['N/A', '2'], ['', '2'], 0],
    ['booleans', ['yes', 'no'], ['true', 'true'], 1],
    ['codes that lose their zeros', ['007', '012'], ['7', '12'], 2],
    ['other currencies', ['$5', '$6'], ['€5', '€6'], 2],
    ['digits past a double', ['1234567890123456.78', '0.5'], ['1234567890123456.79', '0.500000000000000000'], 1],
    ['integers past a double', ['9007199254740993', '1'], ['9007199254740992', '1'], 1],
  ])('are compared by value: %s', async (_, before, after, changed) => {
    const rows = (cells) => table(['id', 'x'], cells.length, (index) => [index + 1, cells[index]]);
    expect((await compare(rows(before), rows(after), ['id'])).rows).toMatchObject({ changed, added: 0, removed: 0 });
    expect((await compare(rows(before), rows(after), [])).rows).toMatchObject({ added: changed, removed: changed });
  });

  test('a key of two columns is found, and amounts are never taken for one', async () => {
    const sales = (extra) =>
      table(['shop', 'month', 'sum'], 12, (n) => [
        'ABC'[n % 3],
        `m${Math.floor(n / 3)}`,
        100 * n + (n === 5 ? extra : 0),
      ]);
    expect((await compare(sales(0), sales(1))).rows).toMatchObject({ key: ['shop', 'month'], changed: 1, added: 0 });
    const none = await compare('a,b\nx,1.5\nx,2.5\nx,3.5\n', 'a,b\nx,1.5\nx,2.5\nx,4.5\n');
    expect(none.rows).toMatchObject({ matchedBy: 'wholeRow', added: 1, removed: 1, unchanged: 2 });
  });

  test('a repeated or missing key is accounted for, and an unknown one refused', async () => {
    const found = await compare('id,x\n1,a\n1,b\n,c\n2,d\n', 'id,x\n1,b\n,c\n2,e\n', ['id']);
    expect(found.rows).toMatchObject({ removed: 1, added: 0, changed: 1, unchanged: 2 });
    expect(describeMatching(found)).toContain('missing or repeated in 3 old rows and 2 new rows');
    await expect(compare('id,x\n1,a\n', 'no,x\n1,a\n', ['id'])).rejects.toThrow('Only the old table has a column');
  });

  test('tables with no rows, or no column in common, are compared', async () => {
    expect(await compare('id,x\n', 'id,x\n1,a\n2,b\n')).toMatchObject({ rows: { added: 2 }, columns: { retyped: [] } });
    expect((await compare('a,b\n1,2\n', 'c,d\n1,2\n')).rows).toMatchObject({ added: 1, removed: 1, unchanged: 0 });
  });

  test('agree with a naive count, with any key', async () => {
    const number = fc.constantFrom('', '1', '1.0', '2', '2.50', '2.5', '3', '4', '5');
    const rows = fc.array(fc.tuple(number, fc.constantFrom('a', 'b', 'A'), number), { maxLength: 9 });
    const property = fc.asyncProperty(rows, rows, fc.subarray([0, 1]), async (before, after, key) => {
      const header = ['k', 't', 'v'];
      const valueOf = (row, columns) => columns.map((at) => (at === 1 || !row[at] ? row[at] : Number(row[at]))).join();
      const [keyOf, whole] = [(row) => valueOf(row, key), (row) => valueOf(row, [0, 1, 2])];
      const withKey = (side, row) => side.filter((other) => keyOf(other) === keyOf(row));
      const isSound = (row) => keyOf(row) !== '' && [before, after].every((side) => withKey(side, row).length <= 1);
      const surplus = (own, other) =>
        own.flatMap((row, index) => {
          const copies = (side) => side.filter((each) => whole(each) === whole(row)).length;
          const extra = isSound(row)
            ? withKey(other, row).length === 0
            : copies(own.slice(0, index + 1)) > copies(other);
          return extra ? [index + 1] : [];
        });
      const changed = after.filter(
        (row) => isSound(row) && withKey(before, row).some((old) => whole(old) !== whole(row)),
      );
      // A side with no number at all holds nothing, and is compared as text.
      fc.pre([before, after].every((side) => [0, 2].every((at) => side.some((row) => row[at]))));

      const found = await compare(
        [header, ...before],
        [header, ...after],
        key.map((at) => header[at]),
      );
      expect((await found.page('added')).rows.map(({ newRow }) => newRow)).toEqual(surplus(after, before));
      expect((await found.page('removed')).rows.map(({ oldRow }) => oldRow)).toEqual(surplus(before, after));
      expect(found.rows.changed).toBe(changed.length);
      expect(found.rows.removed + found.rows.changed + found.rows.unchanged).toBe(before.length);
    });
    await fc.assert(property, runs(15));
  }, 60_000);

  test('a version that was made by fixing cells is matched by place, though no key tells its rows apart', async () => {
    const { id: datasetId, version } = await load(
      asCsv(table(['town', 'size'], 60, (n) => [n === 7 ? 'Rye ' : 'Rye', 'big'])),
    );
    await finish(call('problems.find', { datasetId }));
    const [{ id: findingId }] = (await call('problems.get', { datasetId })).findings;
    await finish(call('problems.fix', { datasetId, findingId }));
    const sides = { old: { datasetId, versionId: version.id }, new: { datasetId } };
    await finish(call('comparisons.run', sides));
    expect((await call('comparisons.get', sides)).rows).toMatchObject({ matchedBy: 'position', changed: 1, added: 0 });
    expect((await call('comparisons.rows', { ...sides, kind: 'changed' })).rows).toMatchObject([
      { oldRow: 8, newRow: 8 },
    ]);
  });

  test('a version that is several steps from another is matched by place too', async () => {
    const { id: datasetId, version } = await load('town,size\nRye,big\nRye,big\nEly,small\n');
    const steps = [
      { step: 'replace', column: 'town', values: { Ely: 'Deal' } },
      { step: 'replace', column: 'size', values: { small: 'tiny' } },
    ];
    await finish(call('steps.add', { datasetId, steps }));
    const sides = { old: { datasetId, versionId: version.id }, new: { datasetId } };
    await finish(call('comparisons.run', sides));
    expect((await call('comparisons.get', sides)).rows).toMatchObject({ matchedBy: 'position', changed: 1, added: 0 });
  });

  test('rows are followed through steps that remove some, whichever side is the later', async () => {
    const { id: datasetId, version } = await load('id,town\n1,Rye\n1,rye\n2,Ely\n2,Ely\n3,Deal\n4,Bath\n5,Bath\n');
    const steps = [
      { step: 'replace', column: 'town', values: { rye: 'Rye', Deal: 'Dover' } },
      { step: 'deduplicate' },
      { step: 'replace', column: 'id', values: { 4: '40' } },
      { step: 'deduplicate', columns: ['town'] },
    ];
    await finish(call('steps.add', { datasetId, steps }));
    const [raw, clean] = [{ datasetId, versionId: version.id }, { datasetId }];
    for (const [sides, kind, place] of [
      [{ old: raw, new: clean }, 'removed', 'oldRow'],
      [{ old: clean, new: raw }, 'added', 'newRow'],
    ] as const) {
      await finish(call('comparisons.run', sides));
      expect((await call('comparisons.get', sides)).rows).toMatchObject({ added: 0, removed: 0, [kind]: 3 });
      const rowsOf = async (kind) => (await call('comparisons.rows', { ...sides, kind })).rows.map((row) => row[place]);
      expect([await rowsOf(kind), await rowsOf('changed')].flat()).toEqual([2, 4, 7, 5, 6]);
    }
    const { new: later } = await call('comparisons.get', { old: raw, new: clean });
    expect(later.name).toMatch(/, delivery 1 after 4 steps$/);
  });

  test('a stored comparison lapses when a column is read anew', async () => {
    const { sides } = await compare('id,x\n1,1.0\n', 'id,x\n1,1.00\n');
    const columns = [{ name: 'x', settings: { type: 'string' } }];
    await finish(call('columns.configure', { ...sides.new, columns }));
    expect(await call('comparisons.get', sides)).toBeNull();
    await finish(call('comparisons.run', sides));
    expect(await call('comparisons.get', sides)).toMatchObject({
      rows: { changed: 1 },
      columns: { retyped: [] },
    });
  });
});

describe('the key', () => {
  /** A price list whose first column counts its lines. The next list has lost its first article, and one price differs. */
  const prices = (counter, { from = 0, raised = -1 } = {}) =>
    table([counter, 'Article', 'Label', 'Price'], 40 - from, (line) => {
      const n = line + from;
      return [line + 1, `P-${1000 + 7 * n}`, `Item ${n}`, `${10 + ((n * 13) % 50)}.${n === raised ? 99 : 50}`];
    });

  async function deliveries() {
    const first = await load(asCsv(prices('Pos')));
    const datasetId = first.id;
    const deliver = async (options) => (await load(asCsv(prices('Pos', options)), { datasetId })).version.id;
    const sidesFrom = (versionId) => ({ old: { datasetId, versionId }, new: { datasetId } });
    const run = async (key?, sides = sidesFrom(first.version.id)) => {
      await finish(call('comparisons.run', { ...sides, key }));
      return call('comparisons.get', sides);
    };
    const configure = (name, settings) =>
      finish(call('columns.configure', { datasetId, columns: [{ name, settings }] }));
    return { firstId: first.version.id, deliver, sidesFrom, run, configure };
  }

  test.each(['Pos', 'line_no', 'Nr', 'id'])(
    'is never %s, which only counts the rows, while another will do',
    async (counter) => {
      const { rows } = await compare(prices(counter), prices(counter, { from: 1, raised: 20 }));
      expect(rows).toMatchObject({ key: ['Article'], chosen: false, removed: 1, added: 0 });
      expect(rows.cells).toContainEqual({ column: 'Price', changed: 1, rewritten: 0 });
    },
  );

  test('leaves line numbers out of the changes, and says so, but not ranks', async () => {
    const { deliver, run, sidesFrom, firstId } = await deliveries();
    await deliver({ from: 1, raised: 20 });
    const found = await run(['Article']);
    expect(found.rows).toMatchObject({ removed: 1, changed: 1, unchanged: 38 });
    expect(describeMatching(found)).toContain('Line numbers (Pos) are not compared');
    const page = await call('comparisons.rows', { ...sidesFrom(firstId), kind: 'changed', offset: 0, limit: 9 });
    expect(page.rows.map(({ changed }) => changed.map((place) => page.columns[place]))).toEqual([['Price']]);
    expect((await compare(prices('Rank'), prices('Rank', { from: 1 }))).rows.changed).toBe(39);
  });

  test('is an id that keeps to its rows, though it counts from 1', async () => {
    const { rows } = await compare(prices('id'), prices('id', { raised: 20 }));
    expect(rows).toMatchObject({ key: ['id'], changed: 1 });
  });

  test('stays as the user chose it, through a setting and a new delivery, until it is given up', async () => {
    const { deliver, run, configure } = await deliveries();
    await deliver({ from: 1, raised: 20 });
    await run(['Label']);
    await configure('Price', { businessImpact: 10 });
    expect((await run()).rows).toMatchObject({ key: ['Label'], chosen: true, removed: 1 });
    await deliver({ from: 2 });
    expect((await run()).rows).toMatchObject({ key: ['Label'], chosen: true, removed: 2 });
    expect((await run(null)).rows).toMatchObject({ key: ['Article'], chosen: false });
    await deliver({ from: 3 });
    expect((await run()).rows).toMatchObject({ key: ['Article'], chosen: false });
  });

  test('that the user chooses replaces one that was found for other versions', async () => {
    const { firstId, deliver, sidesFrom, run } = await deliveries();
    const secondId = await deliver({ from: 1 });
    await deliver({ from: 2 });
    await run();
    await run(['Label'], sidesFrom(secondId));
    expect(await call('comparisons.get', sidesFrom(firstId))).toBeNull();
    expect((await run()).rows.key).toEqual(['Label']);
  });

  test.each([{ businessImpact: 10 }, { shouldBeUnique: true }, { type: 'string' }, { type: 'date' }])(
    'finds no change of data after the setting %o',
    async (settings) => {
      const { deliver, run, configure } = await deliveries();
      await deliver({ raised: 20 });
      expect((await run()).settingsDiffer).toBeUndefined();
      await configure('Price', settings);
      const found = await run();
      expect(found).toMatchObject({ settingsDiffer: true, rows: { changed: 1, added: 0, removed: 0 } });
      expect(changesIn(found)).toEqual([]);
    },
  );
});

describe('shifts', () => {
  const header = ['id', 'amount', 'status', 'note'];

  test('are told with their figures', async () => {
    const found = await compare(
      table(header, 400, (n) => [n, (n % 100) + 1, n % 4 ? 'paid' : 'held', `n${n}`]),
      table(header, 800, (n) => [n, (n % 100) + 51, n % 2 ? 'paid' : 'lost', n % 5 ? `n${n}` : '']),
    );
    expect(changesIn(found).map(({ sentence, evidence }) => `${sentence} ${evidence}`)).toEqual([
      'There are 100% more rows. 400 rows before, 800 now',
      'amount is above 50 in 100% of its values, up from 50%. 200 of 400 before, 800 of 800 now; the median went from 50.5 to 100.5',
      'status is “lost” in 50% of its values, up from 0%. 0 of 400 before, 400 of 800 now; over all values, 50% of the mix has moved',
      'note is missing in 20% of rows, up from 0%. 0 of 400 rows before, 160 of 800 now',
      'status has 1 new value. “lost” (400 rows)',
      'status has lost 1 value. “held” (100 rows)',
    ]);
  });

  test('are not seen between samples of one source', async () => {
    const { random, normal, skewed } = seeded(4);
    const row = (n) => [
      n,
      normal().toFixed(3),
      skewed(['paid', 'held', 'lost', 'sent']),
      random() < 0.2 ? '' : `n${n}`,
    ];
    for (const size of [20, 60, 200, 600, 2000])
      expect((await compare(table(header, size, row), table(header, size + 3, row))).shifts).toEqual([]);
  });
});

test('a stored comparison goes with the older dataset, whose values it holds', async () => {
  const workspace = files.path('workspace');
  const assay = await openAssay({ resources, folder: workspace });
  const own = driving(() => assay, files);
  const side = async (kind) => ({
    datasetId: (await own.load(asCsv(table(['id', 'kind'], 20, (n) => [n, n % 2 ? kind : 'plain'])))).id,
  });
  const sides = { old: await side('zqgone'), new: await side('fresh') };
  await own.finish(own.call('comparisons.run', sides));
  const holdingBoth = () =>
    readdirSync(join(workspace, 'results')).filter((name) =>
      ['zqgone', 'fresh'].every((text) => readFileSync(join(workspace, 'results', name)).includes(text)),
    );
  expect(holdingBoth()).toHaveLength(1);
  await own.call('datasets.delete', sides.old);
  await assay.close();
  expect(holdingBoth()).toEqual([]);
});
