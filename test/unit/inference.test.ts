import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch, useAssay } from '../support/assay';
import { checking } from '../support/checking';
import { seeded } from '../support/seeded.mjs';

const assay = checking(useAssay());
const day = 86_400_000;
const iso = (time) => new Date(time).toISOString().slice(0, 10);

/** A year of a shop's orders. Each year follows on from the one before. */
function orders(year, count = 900) {
  const { random, below, pick, skewed, normal } = seeded(year);
  return Array.from({ length: count }, (_, row) => {
    const placed = Date.UTC(year, 0, 1) + Math.floor((365 * row) / count) * day;
    const [quantity, price, kilos, byPhone] = [
      1 + below(9),
      1 + Math.round(2000 * Math.exp(normal())) / 100,
      20 + 5 * random(),
      random() < 0.3,
    ];
    const customer = 1 + below(200);
    return {
      order_id: (year - 2020) * count + row + 1,
      customer_id: customer,
      buyer: customer,
      first_name: pick(['Ann', 'Bo', 'Cy', 'Di']),
      email: byPhone ? '' : `u${below(1e6)}@example.com`,
      phone: byPhone || random() < 0.4 ? `(212) 555-${String(below(1e4)).padStart(4, '0')}` : '',
      status: pick(['open', 'paid', 'shipped']),
      payment: random() < 0.85 ? pick(['cash', 'card']) : `voucher${below(300)}`,
      quantity,
      price: price.toFixed(2),
      total: (quantity * price).toFixed(2),
      kilos: kilos.toFixed(2),
      pounds: (kilos * 2.20462).toFixed(1),
      odometer: 500_000 + (year - 2020) * 36_500 + 40 * row + below(4000),
      stock: 900_000 - (year - 2020) * 36_500 - 40 * row + below(4000),
      ordered: iso(placed),
      shipped: iso(placed + below(9) * day),
      born: iso(Date.UTC(1950, 0, 1) + below(18_000) * day),
      expires: iso(Date.UTC(2090, 0, 1) + below(900) * day),
      coupon: random() < 0.9 ? `SAVE-${100 + below(900)}` : skewed(['free', 'staff', 'x1', 'a b', '7?', '#', 'ü9']),
    };
  });
}
const customers = Array.from({ length: 200 }, (_, row) => ({
  id: row + 1,
  referred_by: row > 5 ? 1 + (row % 5) : '',
  rank: 1 + (row % 7),
}));

const load = (records, name) => assay.table([Object.keys(records[0]), ...records.map(Object.values)], `${name}.csv`);
const inferred = (datasets, level) =>
  assay.call('inference.recipe', { datasetIds: datasets.map(({ id }) => id), level });
const named = ({ rule, columns, coverage }) => `${rule}${coverage < 1 ? '~' : ''} ${columns}`;

describe('checks inferred from a year of orders', () => {
  let first,
    people,
    recipe,
    deliveries = 0;
  const failures = async (records) => {
    const { id } = await load(records, `delivery${++deliveries}`);
    const { checks } = await assay.call('recipes.check', { datasetIds: [id], recipe });
    return checks.filter(({ status }) => status !== 'passed').map(named);
  };
  beforeAll(async () => {
    [first, people] = [await load(orders(2021), 'orders'), await load(customers, 'customers')];
    const all = await inferred([first, people], 5);
    recipe = { ...all, checks: all.checks.filter(({ dataset }) => dataset === 'orders') };
  });

  test('each level adds its own rules to those below it', async () => {
    const levels = await Promise.all(
      [0, 1, 2, 3, 4, 5].map(async (level) => (await inferred([first, people], level)).checks.map(named)),
    );
    const added = levels.slice(1).map((checks, below) => {
      expect(checks).toEqual(expect.arrayContaining(levels[below]));
      return checks.filter((check) => !levels[below].includes(check));
    });
    expect(levels[0]).toEqual([]);
    expect(added).toEqual(
      [
        [
          'notNull order_id',
          'anyNotNull email,phone',
          'expectedValues status',
          'notNegative price',
          'notFuture ordered',
        ],
        ['unique order_id', 'between price', 'betweenTimes born', 'matchesPattern phone', 'matchesPattern email'],
        [
          'timeDistributionSize ordered',
          'afterDateTime ordered',
          'beforeDateTime expires',
          'greaterThan odometer',
          'lessThan stock',
          'greaterThanField shipped',
          'equalToField buyer',
        ],
        ['predictedBy total', 'predictedBy pounds', 'existsIn customer_id', 'existsIn referred_by'],
        ['notNull~ email', 'expectedValues~ payment', 'matchesPattern~ coupon'],
      ].map((checks) => expect.arrayContaining(checks)),
    );
  });

  test('none is silly', async () => {
    const checks = (await inferred([first, people], 5)).checks.map(named);
    const silly =
      /^(between|lessThan|betweenTimes|beforeDateTime) (order_id|customer_id|ordered|shipped)$|^expectedValues~? first_name|^existsIn (quantity|rank|order_id|id)$|^unique (email|price|born)|^notFuture expires/;
    expect(checks.filter((check) => silly.test(check))).toEqual([]);
    expect(recipe.checks.every(({ reason }) => /\.$/.test(reason))).toBe(true);
  });

  test('they pass on that year, and on later ones', async () => {
    for (const year of [2021, 2022, 2023]) expect(await failures(orders(year))).toEqual([]);
  });

  test.each([
    ['a new category', 'expectedValues status', (order, row) => ({ status: row % 50 ? order.status : 'lost' })],
    ['cents for dollars', 'between price', ({ price }) => ({ price: (price * 100).toFixed(0) })],
    ['hundreds for dollars', 'greaterThan~ total', ({ total }) => ({ total: (total / 100).toFixed(2) })],
    ['tonnes for kilos', 'between kilos', ({ kilos }) => ({ kilos: (kilos / 1000).toFixed(4) })],
    [
      'another date format',
      'matchesPattern shipped',
      ({ shipped }) => ({ shipped: shipped.split('-').reverse().join('/') }),
    ],
    ['another phone format', 'matchesPattern phone', ({ phone }) => ({ phone: phone.replace(/\D/g, '') })],
    ['metres for kilometres', 'between odometer', ({ odometer }) => ({ odometer: odometer * 1000 })],
    ['new blanks', 'notNull status', (order, row) => ({ status: row % 50 ? order.status : '' })],
    ['more blanks', 'notNull~ email', (order, row) => ({ email: row % 2 ? order.email : '' })],
    ['orphan keys', 'existsIn customer_id', (order, row) => ({ customer_id: row % 50 ? order.customer_id : 999 })],
  ])('%s fails %s', async (_, check, fault) => {
    expect(await failures(orders(2022).map((order, row) => ({ ...order, ...fault(order, row) })))).toContain(check);
  });

  test('a missing month is noticed', async () => {
    expect(await failures(orders(2022).filter(({ ordered }) => !ordered.startsWith('2022-06')))).toEqual([
      'timeDistributionSize ordered',
    ]);
  });
});

describe('references are found in any style of naming, and none is invented', () => {
  const { below } = seeded(7);
  /** The first column counts the rows off. Each other holds whole numbers from 1 to its limit. */
  const table = (name, key, count, others = {}) =>
    load(
      Array.from({ length: count }, (_, row) => ({
        [key]: row + 1,
        ...Object.fromEntries(Object.entries(others).map(([column, most]) => [column, 1 + below(most)])),
      })),
      name,
    );
  const checksOf = async (tables) => (await inferred(await Promise.all(tables), 4)).checks;
  const references = (checks) =>
    checks.flatMap(({ rule, columns, params }) => (rule === 'existsIn' ? `${columns} ${params.dataset}` : []));

  test('with a prefix for each table', async () => {
    const checks = await checksOf([
      table('client', 'c_clikey', 60, { c_size: 9 }),
      table('sale', 's_salekey', 200, { s_clikey: 40, s_quantity: 9 }),
    ]);
    expect(references(checks)).toEqual(['s_clikey client']);
    expect(checks.filter(({ rule }) => rule === 'between').map(named)).toEqual([
      'between c_size',
      'between s_quantity',
    ]);
  });

  test('with plural tables, short names and counts', async () => {
    const columns = { person_id: 30, warehouse_id: 30, movie_id: 30, dept_id: 30, ticket_id: 30 };
    const others = { thicket_id: 30, sticket_id: 30, tickets: 30, total_movies: 30, created_by: 900 };
    const checks = await checksOf([
      ...['people', 'warehouses', 'movies', 'departments', 'tickets'].map((name) => table(name, 'id', 30, { a: 999 })),
      table('visits', 'id', 200, { ...columns, ...others }),
    ]);
    expect(references(checks)).toEqual([
      'person_id people',
      'warehouse_id warehouses',
      'movie_id movies',
      'dept_id departments',
      'ticket_id tickets',
    ]);
    expect(checks.map(named)).not.toContain('between created_by');
  });
});

test('a list with rare values, a fixed price and a code of digits still notice a change', async () => {
  const rows = (change = () => ({})) =>
    Array.from({ length: 600 }, (_, row) => ({
      kind: row === 590 ? 'rare' : ['a', 'b', 'c'][row % 3],
      fee: '0.99',
      zip: String(35_000 + ((row * 37) % 200)),
      ...change(row),
    }));
  const recipe = await inferred([await load(rows(), 'fees')], 5);
  const failures = async (records, name) =>
    (await assay.call('recipes.check', { datasetIds: [(await load(records, name)).id], recipe })).checks
      .filter(({ status }) => status !== 'passed')
      .map(named);
  const normal = rows((row) => (row === 5 ? { kind: 'rarer', fee: '1.99' } : {}));
  expect(await failures(normal, 'normal')).toEqual([]);
  const faulty = rows((row) => (row % 20 ? {} : { kind: 'other', fee: '99.00', zip: '350-00' }));
  expect(await failures(faulty, 'faulty')).toEqual(['between fee', 'matchesPattern zip', 'expectedValues~ kind']);
});

test('copies and tables that share out a key are recognised', async () => {
  const members = (keep) =>
    Array.from({ length: 120 }, (_, row) => ({ member_no: row + 1, town: `t${row % 9}` })).filter((_, row) =>
      keep(row),
    );
  const tables = [
    await load(
      members((row) => row % 3),
      'active',
    ),
    await load(
      members((row) => row % 3),
      'backup',
    ),
    await load(
      members((row) => row % 3 === 0),
      'lapsed',
    ),
  ];
  const { checks } = await inferred(tables, 4);
  expect(
    checks.flatMap(({ dataset, rule, params }) => (params.dataset ? [`${dataset} ${rule} ${params.dataset}`] : [])),
  ).toEqual(['backup isReplicaOf active', 'lapsed notExistsIn active', 'lapsed notExistsIn backup']);
});

test("a check of a table against itself goes with it to next month's file", async () => {
  const recipe = await inferred([await load(customers, 'january')], 4);
  const { id } = await load(
    customers.map((customer, row) => ({ ...customer, referred_by: row === 9 ? 999 : customer.referred_by })),
    'february',
  );
  const { checks } = await assay.call('recipes.check', { datasetIds: [id], recipe });
  expect(checks.find(({ rule }) => rule === 'existsIn')).toMatchObject({
    params: { dataset: 'february' },
    countFailed: 1,
  });
});

test.each(['a\n', 'a,b\n1,\n', `a,b\n${'1e308,inf\n-1e308,0001-01-01\n'.repeat(30)}`])(
  'a table with next to nothing in it is no trouble',
  async (text) => {
    const dataset = await assay.load(text);
    const recipe = await inferred([dataset], 5);
    const { checks } = await assay.call('recipes.check', { datasetIds: [dataset.id], recipe });
    expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
  },
);

describe('in a workspace', () => {
  const files = scratch();
  let opened;
  const kept = checking(driving(() => opened, files));
  beforeAll(async () => void (opened = await openAssay({ folder: files.path('workspace'), resources })));
  afterAll(() => opened.close());

  const deliver = async (scale, datasetId?) => {
    const dataset = await kept.load(
      `a,b,c\n${Array.from({ length: 100 }, (_, row) => [10 + (row % 7) * scale, 20 + (row % 5), 30 + (row % 3)]).join('\n')}\n`,
      { datasetId },
    );
    for (const job of await kept.call('jobs.list')) await kept.ended(job);
    return dataset;
  };
  const ranges = async ({ id }) =>
    (await kept.call('checks.list', { datasetId: id })).filter(
      ({ spec, inferred }) => spec.rule === 'between' && !inferred?.replaces,
    );
  const infer = ({ id }, level) => kept.finish(kept.call('inference.run', { datasetId: id, level, asDraft: false }));

  test('an import brings suggestions, and a faulty delivery cannot widen those that were accepted', async () => {
    const dataset = await deliver(1);
    const [a] = await ranges(dataset);
    expect(a).toMatchObject({ status: 'draft', inferred: { level: 2, passRate: 1 } });
    await kept.call('checks.update', { checkId: a.id, status: 'active' });
    await deliver(100, dataset.id);
    expect((await ranges(dataset))[0]).toMatchObject({ spec: a.spec, inferred: { foundAnomaly: true } });
  });

  test('suggestions are accepted together, or not at all if one of them is gone', async () => {
    const dataset = await deliver(1);
    const checkIds = (await ranges(dataset)).map(({ id }) => id);
    const accept = (checkIds) => kept.call('checks.setStatus', { datasetId: dataset.id, checkIds, status: 'active' });
    const active = async () =>
      (await kept.call('checks.list', { datasetId: dataset.id })).filter(({ status }) => status === 'active');
    await expect(accept([...checkIds, crypto.randomUUID()])).rejects.toThrow('none was changed');
    expect(await active()).toEqual([]);
    await accept(checkIds);
    expect((await active()).map(({ id }) => id)).toEqual(checkIds);
  });

  test("running again updates checks but not the user's edits, and a lower level archives those that never failed", async () => {
    const dataset = await deliver(1);
    await infer(dataset, 2);
    const [a, b] = await ranges(dataset);
    await kept.call('checks.update', { checkId: b.id, spec: { ...b.spec, params: { min: 0, max: 99 } } });
    await deliver(2, dataset.id);
    await infer(dataset, 2);
    const updated = await ranges(dataset);
    expect([updated[0].spec.params.max > a.spec.params.max, updated[1].spec.params.max, updated.length]).toEqual([
      true,
      99,
      3,
    ]);
    await deliver(100, dataset.id);
    await deliver(2, dataset.id);
    await infer(dataset, 1);
    expect((await ranges(dataset)).map(({ status }) => status)).toEqual(['active', 'active', 'archived']);
    await infer(dataset, 2);
    expect((await ranges(dataset))[2].status).toBe('active');
  });
});
