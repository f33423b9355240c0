import { beforeAll, describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { checking } from '../support/checking';

const assay = checking(useAssay());

/** Each row is its cells and then the tag that it should get. A tag with `!` before it fails. */
const missing = 'EMPTY_OR_WHITESPACES';
const numbers = (pass, fail, tag) => [
  [pass, ''],
  [fail, `!${tag}`],
  ['', missing],
  ['N/A', missing],
  ['many', '!NOT_DECIMAL'],
  [pass, ''],
];
const times = (pass, fail, tag) => [
  [pass, ''],
  [fail, `!${tag}`],
  ['', missing],
  ['soon', '!NOT_DATETIME'],
  [pass, ''],
];
const pairs = (pass, fail, tag, type = 'DECIMAL') => [
  [...pass, ''],
  [...fail, `!${tag}`],
  ['', pass[1], missing],
  [pass[0], '', missing],
  ['x', pass[1], `!NOT_${type}`],
  [...pass, ''],
];
const ab = { columns: ['a', 'b'] };

const cases: [string, object, string[][], object?][] = [
  [
    'notNull',
    {},
    [
      ['1', ''],
      ['', `!${missing}`],
      [' ', `!${missing}`],
      ['NA', `!${missing}`],
      ['x', ''],
      ['2', ''],
    ],
  ],
  [
    'notNull',
    {},
    [
      ['1', '2', ''],
      ['1', '', `!${missing}`],
      ['', '2', `!${missing}`],
    ],
    ab,
  ],
  [
    'anyNotNull',
    {},
    [
      ['1', '', ''],
      ['', '', `!${missing}`],
      ['', 'x', ''],
      ['', '2', ''],
    ],
    ab,
  ],
  [
    'expectedValues',
    { list: ['open', "it's"] },
    [
      ['open', ''],
      ['Open', '!UNEXPECTED_VALUE'],
      ['open ', '!UNEXPECTED_VALUE'],
      ["it's", ''],
      ['', missing],
    ],
  ],
  [
    'expectedValues',
    { list: [1, 2.5] },
    [
      ['1.00', ''],
      ['2.5', ''],
      ['3', '!UNEXPECTED_VALUE'],
      ['one', '!UNEXPECTED_VALUE'],
      ['', missing],
    ],
  ],
  ['notNegative', {}, numbers('0', '(0.01)', 'NEGATIVE')],
  [
    'between',
    { min: 1, max: '1000.5' },
    [...numbers('1,000.5', '1000.51', 'TOO_HIGH'), ['1', ''], ['0.99', '!TOO_LOW']],
  ],
  [
    'between',
    { min: 1, max: 3, inclusive_min: false, inclusive_max: 'no' },
    [
      ['1', '!TOO_LOW'],
      ['2', ''],
      ['3', '!TOO_HIGH'],
    ],
  ],
  ['greaterThan', { value: 5 }, numbers('5', '4.9', 'TOO_LOW')],
  [
    'greaterThan',
    { value: '9007199254740992', inclusive: false },
    [
      ['9007199254740993', ''],
      ['9007199254740992', '!TOO_LOW'],
    ],
  ],
  ['lessThan', { value: 5, inclusive: false }, numbers('4.9', '5', 'TOO_HIGH')],
  ['notFuture', {}, times('2020-01-01', '2999-01-01', 'IN_FUTURE')],
  [
    'betweenTimes',
    { min_time: '2024-01-01', max_time: '2024-01-31' },
    [...times('2024-01-31 23:59:00', '2024-02-01 00:00:00', 'TOO_LATE'), ['2023-12-31 23:59:59', '!TOO_EARLY']],
  ],
  [
    'afterDateTime',
    { datetime: '2024-01-01T12:00:00+02:00' },
    times('2024-01-01T10:00:01Z', '2024-01-01T10:00:00Z', 'TOO_EARLY'),
  ],
  ['beforeDateTime', { datetime: '2024-01-14' }, times('13/01/2024', '14/01/2024', 'TOO_LATE')],
  [
    'matchesPattern',
    { pattern: '\\d{3}|x' },
    [
      ['123', ''],
      ['1234', '!PATTERN_MISMATCH'],
      ['x', ''],
      ['', missing],
    ],
  ],
  [
    'minLength',
    { value: 2 },
    [
      ['né', ''],
      ['é', '!TOO_SHORT'],
      ['', missing],
      ['12', ''],
    ],
  ],
  [
    'maxLength',
    { value: 2 },
    [
      ['né', ''],
      ['née', '!TOO_LONG'],
      ['', missing],
      ['12', ''],
    ],
  ],
  [
    'isType',
    { type: 'integer' },
    [
      ['1', ''],
      ['1.5', '!NOT_INTEGER'],
      ['2.0', ''],
      ['', missing],
      ['x', '!NOT_INTEGER'],
    ],
  ],
  [
    'isType',
    { type: 'Date' },
    [
      ['x', '!NOT_DATE'],
      ['y', '!NOT_DATE'],
      ['z', '!NOT_DATE'],
      ['2024-02-29', ''],
      ['2023-02-29', '!NOT_DATE'],
      ['-', missing],
    ],
  ],
  [
    'unique',
    {},
    [
      ['1.0', '!REPEATED'],
      ['1.00', '!REPEATED'],
      ['2', ''],
      ['3', ''],
      ['4', ''],
      ['', missing],
      ['', missing],
      ['x', '!REPEATED'],
      ['x', '!REPEATED'],
      ['y', ''],
    ],
  ],
  [
    'unique',
    {},
    [
      ['1', 'p', '!REPEATED'],
      ['1', 'q', ''],
      ['1', 'p', '!REPEATED'],
      ['1', '', '!REPEATED'],
      ['1', '', '!REPEATED'],
      ['2', '', ''],
      ['', '', missing],
      ['', '', missing],
    ],
    ab,
  ],
  ['greaterThanField', { field_name: 'b' }, pairs(['10', '9'], ['9', '10'], 'TOO_LOW')],
  [
    'lessThanField',
    { field_name: 'b', inclusive: false },
    pairs(['2024-01-01', '2024-01-02'], ['2024-01-02', '2024-01-02'], 'TOO_HIGH', 'DATETIME'),
  ],
  ['equalToField', { field_name: 'b' }, pairs(['1.0', '1'], ['1.5', '1'], 'NOT_EQUAL')],
  [
    'equalToField',
    { field_name: 'b' },
    [
      ['p', 'p', ''],
      ['p', 'P', '!NOT_EQUAL'],
      ['', 'p', missing],
    ],
  ],
  ['predictedBy', { expression: 'b + 0.1', tolerance: 0 }, pairs(['0.8', '0.7'], ['0.81', '0.7'], 'NOT_AS_PREDICTED')],
  ['satisfiesExpression', { expression: 'a * 3 <= "b"' }, pairs(['0.1', '0.3'], ['0.2', '0.3'], 'NOT_SATISFIED')],
  [
    'determinedBy',
    { field_name: 'b' },
    [
      ['Rome', '1', ''],
      ['Rome', '1', ''],
      ['Roma', '1', '!DISAGREES'],
      ['p', '2', '!DISAGREES'],
      ['q', '2', '!DISAGREES'],
      ['', '1', missing],
      ['r', '3', ''],
    ],
  ],
  [
    'existsIn',
    { dataset: 'Other', column: 'a' },
    [
      ['1', ''],
      ['2.0', ''],
      ['3', ''],
      ['3', ''],
      ['9', '!NOT_FOUND'],
      ['', missing],
      ['A7', ''],
      ['other', '!NOT_FOUND'],
    ],
  ],
  [
    'notExistsIn',
    { dataset: 'other', column: 'a' },
    [
      ['1', '!FOUND'],
      ['9', ''],
      ['', missing],
      ['8', ''],
      ['A7', '!FOUND'],
    ],
  ],
  [
    'isReplicaOf',
    { dataset: 'other' },
    [
      ['A7', ''],
      ['2', ''],
      ['1', '!REPEATED'],
      ['1', '!REPEATED'],
      ['3', ''],
      ['', ''],
      ['4', '!NOT_FOUND'],
    ],
  ],
  [
    'timeDistributionSize',
    { interval_name: 'month', min_size: 2, max_size: 2 },
    [
      ['2024-01-01', ''],
      ['2024-01-31', ''],
      ['2024-02-01', '!TOO_FEW'],
      ['', missing],
      ['soon', '!NOT_DATETIME'],
    ],
  ],
  ['compare_pair_int_values_eq', {}, pairs(['2', '2'], ['2', '3'], 'NOT_EQ', 'INTEGER'), ab],
  ['compare_pair_decimal_values_lt', {}, pairs(['9.5', '10'], ['10', '10.0'], 'NOT_LT'), ab],
  [
    'compare_pair_date_values_ge',
    {},
    pairs(['2024-01-02', '2024-01-02'], ['2024-01-01', '2024-01-02'], 'NOT_GE', 'DATETIME'),
    ab,
  ],
  [
    'compare_pair_text_values_ne',
    {},
    [
      ['p', 'P', ''],
      ['p', 'p', '!NOT_NE'],
      ['', 'p', missing],
    ],
    ab,
  ],
];

beforeAll(() => assay.table([['key', 'a'], ...['1', '2', '3', 'A7', ''].map((cell) => ['k', cell])], 'other.csv'));

const tableOf = (rows) =>
  assay.table([['key', 'a', 'b'].slice(0, rows[0].length + 1), ...rows.map((cells, row) => [`k${row}`, ...cells])]);

test.each(cases)('%s %j judges passing, failing, missing and mistyped cells', async (rule, params, rows, more = {}) => {
  const dataset = await tableOf(rows.map((row) => row.slice(0, -1)));
  const analysis = await assay.run(dataset, [{ rule, columns: ['a'], params, ...more }]);
  const found = await assay.fields(analysis, 0, 'tag_value', 'tag_category');
  expect(found.map(([tag, category]) => (category === 'INVALID' ? `!${tag}` : tag))).toEqual(
    rows.map((row) => row.at(-1)),
  );
  const failing = rows.flatMap((row, index) => (row.at(-1)!.startsWith('!') ? [index + 1] : []));
  expect(await assay.failing(analysis, 0)).toEqual(failing);
  expect(analysis.checks[0]).toMatchObject({ status: 'failed', countFailed: failing.length });
});

test('every comparison of pairs agrees with the same comparison in JavaScript', async () => {
  const samples = { int: ['9', '10'], decimal: ['9.5', '10.5'], date: ['2023-12-31', '2024-01-01'], text: ['Z', 'a'] };
  const holds = { eq: [0, 1, 0], ne: [1, 0, 1], lt: [1, 0, 0], le: [1, 1, 0], gt: [0, 0, 1], ge: [0, 1, 1] };
  for (const [kind, [low, high]] of Object.entries(samples)) {
    const dataset = await tableOf([
      [low, high],
      [low, low],
      [high, low],
      ['', low],
    ]);
    const analysis = await assay.run(
      dataset,
      Object.keys(holds).map((name) => ({ rule: `compare_pair_${kind}_values_${name}`, ...ab })),
    );
    for (const [check, expected] of Object.values(holds).entries())
      expect(await assay.failing(analysis, check)).toEqual(expected.flatMap((held, row) => (held ? [] : [row + 1])));
  }
});

describe('cleansers of values', () => {
  const cleansed = async (rule, cells, params = {}) => {
    const analysis = await assay.run(await tableOf(cells.map((cell) => [cell])), [{ rule, columns: 'a', params }]);
    return (await assay.fields(analysis, 0, analysis.checks[0].outputs[0].name, 'tag_category')).map((row) =>
      row.join(' '),
    );
  };

  test('dates become ISO, in the order that their column shows', async () => {
    expect(
      await cleansed('cleanse_date', [
        '31/12/2024',
        '01/02/2024',
        '3 May 2024 2:30 pm',
        '2024-01-05',
        '',
        '31/02/2024',
        '2024-01-05T10:00:00+02:00',
      ]),
    ).toEqual([
      '2024-12-31 CLEANSED',
      '2024-02-01 CLEANSED',
      '2024-05-03T14:30:00 CLEANSED',
      '2024-01-05 VALID',
      ' MISSING',
      '31/02/2024 INVALID',
      '2024-01-05T08:00:00Z CLEANSED',
    ]);
  });

  test('a date that could be either way round is left alone unless the order is given', async () => {
    expect(await cleansed('cleanse_date', ['01/02/2024', '03/03/2024'])).toEqual([
      '01/02/2024 INVALID',
      '2024-03-03 CLEANSED',
    ]);
    expect(await cleansed('cleanse_date', ['01/02/2024'], { order: 'dmy' })).toEqual(['2024-02-01 CLEANSED']);
  });

  test('numbers keep every digit', async () => {
    expect(
      await cleansed('cleanse_number', ['$1,234.50', '(12.00)', '12345678901234567890.10', '7%', '.5', 'N/A', 'ten']),
    ).toEqual([
      '1234.50 CLEANSED',
      '-12.00 CLEANSED',
      '12345678901234567890.10 VALID',
      '0.07 CLEANSED',
      '0.5 CLEANSED',
      'N/A MISSING',
      'ten INVALID',
    ]);
    expect(await cleansed('cleanse_number', ['1.234,5', '1.234', '7'])).toEqual([
      '1234.5 CLEANSED',
      '1234 CLEANSED',
      '7 VALID',
    ]);
    expect(await cleansed('cleanse_number', ['1,234', '5'])).toEqual(['1,234 INVALID', '5 VALID']);
  });

  test('booleans become true or false', async () => {
    expect(await cleansed('cleanse_boolean', ['Yes', 'n', 'true', '', 'perhaps'])).toEqual([
      'true CLEANSED',
      'false CLEANSED',
      'true VALID',
      ' MISSING',
      'perhaps INVALID',
    ]);
  });

  test('what a cleanser of text cannot mend stays as it is', async () => {
    expect(
      await cleansed('cleanse_email', [' ann@Example.com', 'bo@example.com', '', 'nobody', ' ann@Example.com']),
    ).toEqual([
      'ann@example.com CLEANSED',
      'bo@example.com VALID',
      ' MISSING',
      'nobody INVALID',
      'ann@example.com CLEANSED',
    ]);
  });
});

describe('checks of a table as a whole', () => {
  const statuses = async (rows, specs) =>
    (await assay.run(await assay.table(rows), specs)).checks.map(({ status }) => status).join(' ');
  const rows = [
    ['Amount', 'day', 'note'],
    ['5', '2024-01-01', 'x'],
    ['-2', '2024-03-01', ''],
    ['5', '2024-01-01', 'x'],
    ['lots', '', 'y'],
  ];
  const each = (rule, ...cases) => cases.map(([columns, params, more]) => ({ rule, columns, params, ...more }));

  test.each([
    ['required_column', 'passed failed', ['AMOUNT'], ['price']],
    ['max_null_percent', 'passed failed skipped', ['day', { max: 25 }], ['day', { max: 24.9 }], ['price', { max: 0 }]],
    [
      'type_is',
      'passed failed failed passed skipped',
      ['amount', { type: 'number', maxInconsistentPercent: 25 }],
      ['amount', { type: 'integer' }],
      ['day', { type: 'string' }],
      ['day', { type: 'date' }],
      ['price', { type: 'date' }],
    ],
    [
      'min_value',
      'passed failed skipped skipped',
      ['amount', { min: -2 }],
      ['amount', { min: 0 }],
      ['note', { min: 0 }],
      ['price', { min: 0 }],
    ],
    ['max_value', 'passed failed skipped', ['amount', { max: 5 }], ['amount', { max: 4.5 }], ['day', { max: 0 }]],
    ['unique', 'failed skipped', ['amount', {}, { fileLevel: true }], ['price', {}, { fileLevel: true }]],
    ['max_duplicate_rows', 'passed failed error', [[], { max: 1 }], [[], { max: 0 }], [[], { most: 0 }]],
    [
      'rowCount',
      'passed failed failed passed',
      [[], { min: 4, max: 4 }],
      [[], { min: 5 }],
      [[], { max: 3 }],
      [[], { max: 2 }, { filter: 'amount > 0' }],
    ],
    [
      'freshness',
      'passed failed failed',
      ['day', { max_age: 1e5 }],
      ['day', { max_age: 24, unit: 'hours' }],
      ['note', { max_age: 1e5 }],
    ],
    [
      'expectedSchema',
      'passed failed passed failed',
      [[], { list: ['note', 'day', 'amount'] }],
      [[], { list: ['day'] }],
      [[], { list: ['day'], allow_other_fields: true }],
      [[], { list: ['price'], allow_other_fields: true }],
    ],
    [
      'timeDistributionSize',
      'failed passed passed',
      ['day', { interval_name: 'month', min_size: 1 }],
      ['day', { interval_name: 'year', min_size: 3 }],
      ['day', { interval_name: 'year', min_size: 9, partial_ends: true }],
    ],
  ])('%s gives %s', async (rule, expected, ...cases) => {
    expect(await statuses(rows, each(rule, ...cases))).toBe(expected);
  });

  test('an infinity is beyond every limit on its own side', async () => {
    expect(
      await statuses(
        [['a'], ['1.5'], ['-inf'], ['2']],
        [...each('min_value', ['a', { min: 0 }]), ...each('max_value', ['a', { max: 2 }])],
      ),
    ).toBe('failed passed');
  });

  test('a copy that lacks rows is no replica', async () => {
    const { checks } = await assay.run(await tableOf([['1'], ['2']]), [
      { rule: 'isReplicaOf', columns: 'a', params: { dataset: 'other' } },
    ]);
    expect(checks[0]).toMatchObject({ status: 'failed', countFailed: 0, passRate: 2 / 5 });
  });

  test('the rows to blame for a failed limit are those beyond it', async () => {
    const dataset = await assay.table(rows);
    const { checks } = await assay.run(dataset, each('max_value', ['amount', { max: -2 }]));
    expect((await assay.page(dataset, { filters: checks[0].evidence })).rows.map(({ row }) => row)).toEqual([1, 3]);
  });
});
