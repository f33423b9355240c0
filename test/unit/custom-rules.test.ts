import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs, useAssay } from '../support/assay';
import { checking } from '../support/checking';

const assay = checking(useAssay());

const typed = (types) => Object.entries(types).map(([name, dataType]) => ({ name, dataType }));
const rule = (types, when, more = {}) => ({
  name: 'tried',
  inputs: typed(types),
  conditions: [{ name: 'held', when, result: 'INVALID' }],
  ...more,
});
const tried = (definition, records, more = {}) => assay.call('rules.test', { rule: definition, records, ...more });
const results = async (...args: Parameters<typeof tried>) =>
  (await tried(...args)).results.map(({ result, outcome }) => result ?? outcome).join(' ');

const overpaid = {
  name: 'paid_within_bill',
  inputs: typed({ billed: 'DECIMAL', paid: 'DECIMAL' }),
  parameters: typed({ slack: 'DECIMAL' }),
  conditions: [
    { name: 'overpaid', when: 'paid > billed + slack', result: 'INVALID' },
    { name: 'settled', when: 'paid >= billed', result: 'VALID' },
  ],
};

describe('sample rows', () => {
  test('the first condition that holds decides, and arithmetic is exact', async () => {
    const records = [
      ['0.7', '0.8'],
      ['0.7', '0.81'],
      ['5', '1'],
      ['', ''],
      ['12345678901.23', '12345678901.33'],
      ['1e-9', '0.1000000011'],
    ].map(([billed, paid]) => ({ billed, paid }));
    const { results } = await tried(overpaid, records, { parameterValues: { slack: 0.1 } });
    expect(results.map(({ outcome, condition, category }) => [outcome, condition, category])).toEqual([
      ['CONDITION_MATCHED', 1, 'VALID'],
      ['CONDITION_MATCHED', 0, 'INVALID'],
      ['FALLBACK', null, 'VALID'],
      ['FALLBACK', null, 'MISSING'],
      ['CONDITION_MATCHED', 1, 'VALID'],
      ['CONDITION_MATCHED', 0, 'INVALID'],
    ]);
  });

  test('a division by zero is an error in its row, and never a number', async () => {
    expect(await results(rule({ x: 'DECIMAL' }, 'x / x > 1'), [{ x: '0' }, { x: '2' }])).toBe('ERROR VALID');
  });

  test('a product too large for a decimal is still computed', async () => {
    expect(await results(rule({ x: 'DECIMAL' }, 'x * x * x * x > 5'), [{ x: '90000000' }, { x: '1.1' }])).toBe(
      'INVALID VALID',
    );
    expect(await results(rule({ x: 'DECIMAL' }, 'x * x * x * x * x * x * x * x > 5'), [{ x: '2' }])).toBe('INVALID');
  });

  test('a misfit, a rule that does not compile and a row that errors are told apart', async () => {
    const misfit = await tried(rule({ n: 'INTEGER' }, 'n > 1'), [{ n: '2' }, { n: 'abc' }]);
    expect(misfit.misfits).toEqual([{ part: 'records', row: 1, name: 'n', message: '"abc" is not a whole number.' }]);
    expect(misfit.results.map(({ outcome }) => outcome)).toEqual(['CONDITION_MATCHED', 'MISTYPED']);

    const broken = await tried(rule({ n: 'INTEGER' }, "'é' = 'é' AND m > 1"), [{ n: '2' }]);
    expect(broken).toMatchObject({ results: [], problems: [{ part: 'conditions', index: 0, from: 14, to: 15 }] });

    const erring = await tried(rule({ s: 'STRING' }, 's::INTEGER > 1'), [{ s: '2' }, { s: 'abc' }, { s: '0' }]);
    expect(erring.results.map(({ outcome }) => outcome)).toEqual(['CONDITION_MATCHED', 'ERROR', 'FALLBACK']);
    expect(erring.results[1].message).toBe("'abc' cannot be read as a number.");
  });

  test.each([
    ['n >', /not finished/],
    ["'é' > > 1", /^> was not expected/],
    ["s = 'open", /never closed/],
    ['s = open', /single quotes: 'open'/],
    ['n + 1', /must be true or false, but this gives a number/],
    ['s > n', /mixes text with a number/],
    ['length(n) > 1', /length cannot be used with a number/],
    ['d + n > d', /to_days/],
    ['sum(n) > 1', /aggregation/],
    [' ', /empty/],
  ])('%s is explained', async (when, message) => {
    const { problems } = await tried(rule({ n: 'INTEGER', s: 'STRING', d: 'DATE' }, when), []);
    expect(problems[0].message).toMatch(message);
  });

  test.each([
    "CASE s WHEN 'a' THEN false WHEN 'é' THEN true END -- a remark",
    "s IN ('é') AND s NOT LIKE 'x%' AND s ILIKE 'É' AND s SIMILAR TO '.' AND s[1] = 'é'",
    'd + INTERVAL 3 DAY < current_date AND d + to_days(n) > d AND extract(year FROM d) = 2020 AND d < now()',
    'N BETWEEN 1 AND 3 AND n % 2 = 0 AND n ^ 2 = 4 AND "two words" IS NULL AND TRY_CAST(s AS INTEGER) IS NULL',
  ])('%s compiles and holds', async (when) => {
    const definition = rule({ n: 'INTEGER', s: 'STRING', d: 'DATE', 'two words': 'BOOLEAN' }, when);
    expect(await tried(definition, [{ n: 2, s: 'é', d: '2020-05-01' }])).toMatchObject({
      problems: [],
      results: [{ result: 'INVALID' }],
    });
  });

  test('unknown inputs and parameters are refused, and a date is never guessed', async () => {
    await expect(tried(overpaid, [{ billed: '1', tip: '1' }])).rejects.toThrow(/no input named tip/);
    await expect(tried(overpaid, [], { parameterValues: { slak: '1' } })).rejects.toThrow(/no parameter named slak/);
    expect((await tried(overpaid, [], { parameterValues: { slack: 'x' } })).misfits).toMatchObject([
      { part: 'parameterValues', name: 'slack' },
    ]);
    const dates = await tried(rule({ d: 'DATE' }, 'month(d) = 2'), [
      { d: '01/02/2024' },
      { d: '13/02/2024' },
      { d: '02/13/2024' },
    ]);
    expect(dates.results.map(({ outcome }) => outcome)).toEqual(['MISTYPED', 'CONDITION_MATCHED', 'CONDITION_MATCHED']);
  });

  test('outputs replace their inputs only where the row passes and the value changes', async () => {
    const outputs = [
      { name: 'out_x', expression: 'round(x, 1)' },
      { name: 'out_twice', expression: 'x * 2' },
    ];
    const { results } = await tried(
      rule({ x: 'DECIMAL' }, 'x < 0', { outputs }),
      ['1.25', '1.50', '-1.25', '', '100'].map((x) => ({ x })),
    );
    expect(results.map(({ category, outputs }) => [category, outputs.out_x, outputs.out_twice])).toEqual([
      ['CLEANSED', '1.3', '2.5'],
      ['VALID', '1.50', '3'],
      ['INVALID', '-1.25', '-2.5'],
      ['MISSING', '', ''],
      ['VALID', '100', '200'],
    ]);
  });

  test('each row of an aggregation gets the result of its group', async () => {
    const grouped = (when) =>
      rule({ entry: 'DECIMAL', amount: 'DECIMAL' }, when, { kind: 'AGGREGATION', groupByInputs: ['entry'] });
    const records = [
      ['1', '0.1'],
      ['2', '5'],
      ['1.0', '0.2'],
      ['1', '-0.3'],
      ['', '1'],
      ['', '-1'],
      ['x', '4'],
    ].map(([entry, amount]) => ({ entry, amount }));
    expect(await results(grouped('sum(amount) <> 0 * entry OR sum(amount) <> 0'), records)).toBe(
      'VALID INVALID VALID VALID VALID VALID INVALID',
    );
    expect(await results(grouped('count(*) FILTER (amount > 0) = 2'), records)).toBe(
      'INVALID VALID INVALID INVALID VALID VALID INVALID',
    );
    expect(await results(grouped('amount = -1'), records)).toBe('VALID VALID VALID VALID INVALID INVALID INVALID');
    expect((await tried(grouped('amount > avg(amount)'), records)).problems[0].message).toMatch(/inside a function/);
  });

  test('an error in one group spares the others', async () => {
    const definition = rule({ k: 'STRING', s: 'STRING' }, 'sum(s::INTEGER) > 2', {
      kind: 'AGGREGATION',
      groupByInputs: ['k'],
    });
    expect(
      await results(definition, [
        { k: 'a', s: '3' },
        { k: 'b', s: 'x' },
        { k: 'b', s: '1' },
      ]),
    ).toBe('INVALID ERROR ERROR');
  });

  test('a cross-table rule gives one result for each parent row', async () => {
    const crossing = (when) =>
      rule({ total: 'DECIMAL' }, when, { kind: 'CROSS_TABLE', joinedInputs: typed({ amount: 'DECIMAL' }) });
    const records = [
      ['1', '0.3'],
      ['2', '9'],
      ['3', '0'],
      ['', '1'],
      ['4', '1'],
    ].map(([id, total]) => ({ id, total }));
    const joinedRecords = [
      ['1', '0.1'],
      ['1', '0.2'],
      ['2', '8'],
      ['', '1'],
      ['4', 'x'],
    ].map(([order, amount]) => ({ order, amount }));
    const more = { joinedRecords, join: { parentKey: 'id', joinedKey: 'order' } };
    expect(await results(crossing('total <> sum(amount)'), records, more)).toBe('VALID INVALID VALID VALID INVALID');
    expect(await results(crossing('count(*) = 0'), records, more)).toBe('VALID VALID INVALID INVALID INVALID');
    expect(await results(crossing('amount * 3 = total'), records, more)).toBe('INVALID VALID VALID VALID INVALID');
    await expect(tried(crossing('true'), records)).rejects.toThrow(/join/);
  });

  test('a built-in rule can be tried too', async () => {
    expect(
      (await tried('cleanse_number', [{ in_number: '$1,234.50' }, { in_number: '1,5' }])).results.map(
        ({ outputs }) => outputs.out_number,
      ),
    ).toEqual(['1234.50', '1.5']);
    expect(await results('unique', [{ value: '1' }, { value: '1.0' }, { value: '2' }])).toBe('INVALID INVALID VALID');
    expect(await results('max_value', [{ column: '3' }], { parameterValues: { max: 2 } })).toBe('INVALID');
  });
});

describe('an expression stays an expression', () => {
  test.each([
    "(SELECT count(*) FROM read_text('notes.txt')) > 0",
    "s IN (FROM 'other.csv')",
    'EXISTS (SELECT 1 FROM t1)',
    "read_text('notes.txt') IS NULL",
    "current_setting('temp_directory') = s",
    "getvariable('x') = s",
    "s.current_setting() = 'x'",
    "json_serialize_plan('FROM t1') IS NULL",
    'true; DROP TABLE t1',
    'true) FROM t1 WHERE (true',
    'true) OR (true',
    'true FROM t1',
    'true UNION SELECT true',
    'true, true',
    'true /* unclosed',
    'c0 = s',
    'id > 0',
    't1.c0 = s',
    '#1 = s',
    'COLUMNS(*) IS NULL',
    '$1',
    'count(*) OVER () > 1',
    'current_user = s',
  ])('%s is refused', async (when) => {
    expect(await tried(rule({ s: 'STRING' }, when), [{ s: 'x' }])).toMatchObject({
      problems: [{ index: 0 }],
      results: [],
    });
  });

  test('one past the length limit is refused', async () => {
    await expect(tried(rule({ s: 'STRING' }, `s = '${'x'.repeat(20_000)}'`), [])).rejects.toThrow(
      /at most 20000 characters/,
    );
  });

  test('a runaway one can be cancelled, and leaves no analysis', async () => {
    const dataset = await assay.load(`n\n${Array.from({ length: 300_000 }, (_, row) => row).join('\n')}\n`);
    const expression = "levenshtein(lpad(n::VARCHAR, 200, 'ab'), rpad(n::VARCHAR, 200, 'cd')) > 0";
    const job = await assay.call('analyses.run', {
      datasetId: dataset.id,
      specs: [{ rule: 'satisfiesExpression', params: { expression } }],
    });
    await expect.poll(async () => (await assay.call('jobs.list'))[0].stage).toBe('Checking');
    await assay.call('jobs.cancel', { jobId: job.id });
    expect((await assay.ended(job)).status).toBe('cancelled');
    expect(await assay.call('analyses.list', { datasetId: dataset.id })).toEqual([]);
  });
});

describe('drafts', () => {
  test('checks use the published form until the draft is published, and follow a new name', async () => {
    const { id } = await assay.publish(rule({ n: 'INTEGER' }, 'n > 2', { name: 'small' }));
    const dataset = await assay.table([['n'], ['1'], ['2'], ['3']]);
    await assay.call('checks.add', { datasetId: dataset.id, specs: [{ rule: 'small', columns: ['n'] }] });
    await assay.call('rules.save', { ruleId: id, definition: rule({ n: 'INTEGER' }, 'n > 1', { name: 'tiny' }) });
    const before = await assay.run(dataset);
    await assay.call('rules.publish', { ruleId: id });
    const after = await assay.run(dataset);
    expect([await assay.failing(before), await assay.failing(after), after.checks[0].rule]).toEqual([
      [3],
      [2, 3],
      'tiny',
    ]);
    expect(before.rules[0].conditions[0].when).toBe('n > 2');
    await expect(assay.call('rules.delete', { ruleId: id })).rejects.toThrow(/is used by checks/);
  });

  test('a draft that does not compile, or fails its examples, is saved but not published', async () => {
    await expect(assay.publish(rule({ n: 'INTEGER' }, 'n >', { name: 'unfinished' }))).rejects.toMatchObject({
      code: 'conflict',
    });
    const examples = { records: [{ n: '1' }, { n: '5' }], expected: [{ result: 'VALID' }, { result: 'VALID' }] };
    await expect(assay.publish(rule({ n: 'INTEGER' }, 'n > 2', { name: 'exampled', examples }))).rejects.toThrow(
      /Row 2 should be VALID, but is INVALID/,
    );
    expect((await assay.call('rules.list')).filter(({ published }) => !published).map(({ name }) => name)).toEqual([
      'exampled',
      'unfinished',
    ]);
    await expect(
      assay.call('rules.save', { definition: rule({ n: 'INTEGER' }, 'true', { name: 'NOTNULL' }) }),
    ).rejects.toThrow(/built-in/);
  });
});

test('sample rows and a full analysis agree row for row', async () => {
  const cells = {
    x: fc.constantFrom('1', '2', '0.1', '0.2', '0.3', '-4', '1,200.5', '1e-9', '99999999999.25', '', 'N/A', 'many'),
    n: fc.constantFrom('0', '1', '2', '3.0', '3.5', '9223372036854775807', '', 'x'),
    s: fc.constantFrom('a', 'A ', '7', '12', 'é', '', 'null'),
    d: fc.constantFrom('2024-01-31', '2023-12-01 10:00', '13 May 2020', '', 'never'),
  };
  const rowWise = [
    'x + 0.1 >= 0.3',
    'x * n > 2',
    'n + n > 3',
    's::INTEGER > 8',
    "lower(trim(s)) = 'a'",
    's IS NULL',
    'year(d) < 2024',
    'x / n > 1',
  ];
  const groupWise = [...rowWise, 'sum(x) > 0.3', 'count(*) > 2', 'max(d) > min(d)'];
  let count = 0;
  const definitions = fc.boolean().chain((grouped) =>
    fc.record({
      kind: fc.constant(grouped ? 'AGGREGATION' : 'ROW'),
      groupByInputs: grouped ? fc.subarray(['s', 'n']) : fc.constant([]),
      conditions: fc
        .uniqueArray(
          fc.constantFrom(...(grouped ? groupWise.filter((when) => !/::|n \+|\/|\* /.test(when)) : rowWise)),
          { minLength: 1, maxLength: 3 },
        )
        .chain((whens) =>
          fc.tuple(
            ...whens.map((when) =>
              fc.record({
                name: fc.constant(when),
                when: fc.constant(when),
                result: fc.constantFrom('VALID', 'INVALID'),
              }),
            ),
          ),
        ),
      otherwise: fc.constantFrom('VALID', 'INVALID'),
      outputs: fc.subarray([
        { name: 'out_s', expression: 'upper(trim(s))' },
        { name: 'out_sum', expression: 'x + x' },
      ]),
    }),
  );
  await fc.assert(
    fc.asyncProperty(
      definitions,
      fc.array(fc.record(cells), { minLength: 1, maxLength: 12 }),
      async (logic, records) => {
        const definition = {
          name: `rule${++count}`,
          inputs: typed({ x: 'DECIMAL', n: 'INTEGER', s: 'STRING', d: 'DATE' }),
          ...logic,
        };
        await assay.publish(definition);
        const dataset = await assay.table([
          ['key', 'x', 'n', 's', 'd'],
          ...records.map(({ x, n, s, d }, row) => [`k${row}`, x, n, s, d]),
        ]);
        const analysis = await assay.run(dataset, [{ rule: definition.name, columns: ['x', 'n', 's', 'd'] }]);
        const names = logic.outputs.map(({ name }) => name);
        const analysed = await assay.fields(analysis, 0, 'tag_value', 'tag_category', ...names);
        const { results } = await tried(
          definition,
          records.map((record) => ({ ...record })),
        );
        expect(analysed.map((row) => (row[0] === 'ERROR' ? ['ERROR'] : row))).toEqual(
          results.map(({ tag, category, outputs }) =>
            category ? [tag, category, ...names.map((name) => outputs[name])] : [tag],
          ),
        );
      },
    ),
    runs(25),
  );
});
