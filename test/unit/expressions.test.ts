import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expressionFunctions } from '../../src-shared/rules/expression-functions';
import { runs, useAssay } from '../support/assay';
import { checking } from '../support/checking';

const assay = checking(useAssay());

const typed = (types) => Object.entries(types).map(([name, dataType]) => ({ name, dataType }));
const texts = { a: 'STRING', b: 'STRING' };

/** What an expression gives for each record, or its error. */
async function values(expression, records, types = texts, more = {}) {
  const rule = { name: 'tried', inputs: typed(types), outputs: [{ name: 'out_value', expression }], ...more };
  const { results, problems } = await assay.call('rules.test', { rule, records });
  if (problems.length > 0) return problems.map(({ message }) => `ERROR ${message}`);
  return results.map(({ outcome, outputs, message }) => (outcome === 'ERROR' ? `ERROR ${message}` : outputs.out_value));
}

/** The rows of a table for which a condition does not hold. */
async function failing(rows, expression) {
  const specs = [{ rule: 'satisfiesExpression', params: { expression } }];
  const analysis = await assay.run(await assay.table(rows), specs);
  expect(analysis.checks[0]).toMatchObject({ countErrors: 0 });
  return assay.failing(analysis, 0);
}

test.each([
  ["a || '-' || b || 1.50", 'Ann-b1.50'],
  ["a NOT LIKE 'A!%' ESCAPE '!' AND a ILIKE 'a_N' AND a NOT IN ('x', 'y') AND a SIMILAR TO 'A.*'", 'true'],
  ["CASE a WHEN 'x' THEN 1 WHEN 'Ann' THEN - -2 ^ 2 END", '4'],
  ["NOT (a IS NULL OR b IS NOT DISTINCT FROM 'B') AND (a <> b) IS TRUE AND 2 NOT BETWEEN 3 AND 4", 'true'],
  ["a[1] || a[2:3] || substring(a FROM 2 FOR 1) || trim(BOTH 'n' FROM a) || position('n' IN a)", 'AnnnA2'],
  ["ifnull(TRY(a::INT), 7) // 2 + coalesce(TRY_CAST('1.239' AS NUMERIC(5, 2)), 0) + 1e1 + 1_000", '1014.24'],
  ["extract(year FROM DATE '2024-12-30' + INTERVAL 3 DAY) || $$'$$ || E'\\t' || '' || if(false, 'x', 'y')", "2025'\ty"],
  ['9007199254740993 - 9007199254740992', '1'],
  [
    "format('{:>5}|{:.1f}', a, 2.25::DOUBLE) || lpad(b, length(a)::INT, '.') || concat_ws('/', a, NULL, b)",
    '  Ann|2.2..bAnn/b',
  ],
  ["regexp_replace(replace(upper(a), 'N', b || b), '(b+)', '<\\1>', 'g')", 'A<bbbb>'],
  ["(TRY_CAST(a AS JSON) IS NULL) || ' ' || (TRY_CAST('[1]' AS JSON) IS NULL)", 'true false'],
  ["strftime('%d/%m', make_date(2024, 1, length(a)))", '03/01'],
  ["coalesce(TRY_CAST(a AS DATE), '2024-01-01 00:00:00')", '2024-01-01'],
])('%s means what it does in SQL', async (expression, wanted) => {
  expect(await values(expression, [{ a: 'Ann', b: 'b' }])).toEqual([wanted]);
});

test.each(['a::INT BETWEEN 1 AND 9', 'a::INT + a::INT > 0'])(
  'an error in a part that %s repeats is an error of its row alone',
  async (expression) => {
    const dataset = await assay.table([['a'], ['x'], ['y'], ['z'], ['7']]);
    const { checks } = await assay.run(dataset, [{ rule: 'satisfiesExpression', params: { expression } }]);
    expect(checks[0]).toMatchObject({ countRows: 4, countErrors: 3 });
  },
);

test('TRY catches an error in a part that is repeated', async () => {
  expect(await values('concat(TRY(a::INT), TRY(a::INT + 1))', [{ a: 'x' }, { a: '1' }])).toEqual(['', '12']);
});

describe('bounds', () => {
  const nested = (depth, wrap, inner = 'a') => (depth === 0 ? inner : nested(depth - 1, wrap, wrap(inner)));
  const long = { a: 'ab'.repeat(150_000), b: 'ba'.repeat(150_000) };
  const short = { a: 'ab', b: 'ba' };

  test.each([
    ['levenshtein(a, b)', '2'],
    ['levenshtein(lower(a), lower(b))', '2'],
    ['jaro_winkler_similarity(a, a)', '1'],
    ["a LIKE '%' || b || '_'", 'false'],
    ["a NOT ILIKE b ESCAPE '!'", 'true'],
    ["replace(a, 'a', b)", 'bab'],
    ["regexp_replace(a, '', b, 'g')", 'baababba'],
    [`regexp_replace(a, '.+', '${'\\0'.repeat(9)}')`, 'ab'.repeat(9)],
    ["regexp_replace(a, '[ab]*c|a', '', 'g')", 'b'],
    ["regexp_matches(a, '((a?){500})*c')", 'false'],
    ['concat_ws(a, b, b, b, b, b, b, b) = a', 'false'],
    [Array(9).fill('a').join(' || '), 'ab'.repeat(9)],
    [`format('${'{0}'.repeat(9)}', a)`, 'ab'.repeat(9)],
    [nested(40, (inner) => `reverse(${inner})`), 'ab'],
  ])('%s is an error on long texts, in their row alone', async (expression, wanted) => {
    expect(await values(expression, [long, short])).toEqual([expect.stringMatching(/^ERROR .*(long|length)/), wanted]);
  });

  test.each([
    "lpad(a, 2000000000, 'x')",
    "rpad('x', 2000000000, 'x')",
    "lpad(a, (length(a) * 1e9)::INT, 'x')",
    "format('{:2000000000}', a)",
    "format('{:{}}', a, 2000000000)",
    "strftime(today(), lpad('', 30000, '%c')) || a",
    `nfc_normalize(a || '${'\u0301'.repeat(100)}')`,
    nested(12, (inner) => `replace(${inner}, 'a', 'aaaaaaaaaa')`),
    nested(12, (inner) => `regexp_replace(${inner}, '.', '\\0\\0\\0\\0', 'g')`),
    nested(12, (inner) => `format('{0}{0}{0}{0}', ${inner})`),
  ])('%s is an error on any text', async (expression) => {
    expect(await values(`length(${expression})`, [short])).toEqual([expect.stringMatching(/^ERROR .* would /)]);
  });

  test.each([
    [nested(30, (inner) => `nullif(${inner}, 'x')`), 'nested too deeply'],
    [nested(30, (inner) => `CASE ${inner} WHEN 'x' THEN 'y' WHEN 'y' THEN 'x' END`), 'nested too deeply'],
    [nested(30, (inner) => `(${inner} BETWEEN 'a' AND 'b')::TEXT`), 'nested too deeply'],
    [nested(30, (inner) => `(${inner} IN ('a', 'b'))::TEXT`), 'nested too deeply'],
    ['a::BLOB::BIT::TEXT', 'can be cast only'],
    ['NULL::INT[100000]', 'can be cast only'],
    ['ARRAY[a, a]::TEXT', 'cannot be used'],
    ["lpad(a, count := 2000000000, character := 'x')", 'without names'],
    ["regexp_matches(a, lpad('x', 2000000000, 'x'))", 'would make a text'],
  ])('what could not be planned in bounds is refused (%#)', async (expression, message) => {
    expect(await values(expression, [short])).toEqual([expect.stringContaining(message)]);
  });

  test('ordinary work on long texts is within bounds', async () => {
    const abbreviations = nested(25, (inner) => `replace(${inner}, 'St', 'Street')`);
    const record = { a: `${'word and  word '.repeat(20_000)}St`, b: 'word' };
    for (const [expression, wanted] of [
      [`right(${abbreviations}, 6)`, 'etreet'],
      ["length(regexp_replace(a, '\\s+', ' ', 'g'))", '280002'],
      ["length(replace(a, ' ', '&nbsp;') || a)", '1000004'],
      ["a LIKE '%' || b || '%' AND regexp_matches(lower(a), '\\b(word|term)s?\\b.{1,20}st$')", 'true'],
      ['levenshtein(left(a, 1000), left(b, 1000)) + levenshtein(a, b)', String(996 + 299_998)],
    ])
      expect(await values(expression, [record])).toEqual([wanted]);
  });

  test('bounds hold inside and around aggregates', async () => {
    const grouped = { kind: 'AGGREGATION', groupByInputs: ['b'] };
    const records = ['x', 'yy'].map((a) => ({ a, b: 'k' }));
    const joined = "b || max(a || upper(b)) || replace(min(a), 'x', b || b) || count(*) FILTER (WHERE a > 'x')";
    expect(await values(joined, records, texts, grouped)).toEqual(['kyyKkk1', 'kyyKkk1']);
    for (const expression of ["lpad(max(a), 2000000000, 'x')", "max(lpad(a, 2000000000, 'x'))"])
      expect(String(await values(expression, records, texts, grouped).catch((error) => error))).toContain('would make');
  });

  test.each([
    ['TRY(levenshtein(a, b))', '2'],
    ['TRY(TRY(levenshtein(lower(a), b)) + 1)', '3'],
    ["TRY(replace(a, 'a', b)::INT)", ''],
  ])('%s hides no error of a bound', async (expression, wanted) => {
    expect(await values(expression, [long, short])).toEqual([expect.stringMatching(/^ERROR .*too much time/), wanted]);
  });

  test('TRY still hides other errors, and a bound on a branch that is not taken raises none', async () => {
    for (const expression of ['TRY((a || b)::INT)', 'TRY(CASE WHEN length(a) < 9 THEN levenshtein(a, b) END)'])
      expect(await values(expression, [long])).toEqual(['']);
  });

  test('records with much text are read in batches, and keep their order and their groups', async () => {
    const records = Array.from({ length: 40 }, (_, n) => ({ a: 'x'.repeat(100_000 + n), b: `${n % 2}` }));
    expect(await values('length(a)', records)).toEqual(records.map(({ a }) => String(a.length)));
    expect(await values('max(length(a))', records, texts, { kind: 'AGGREGATION', groupByInputs: ['b'] })).toEqual(
      records.map(({ b }) => String(100_038 + Number(b))),
    );
  });

  test('a check that is past a bound has no verdict', async () => {
    const expression = "length(lpad(v, 2000000000, 'x')) > id";
    const dataset = await assay.table([['id', 'v'], ...[1, 2, 3].map((id) => [id, 'text'])]);
    const { checks } = await assay.run(dataset, [{ rule: 'satisfiesExpression', params: { expression } }]);
    expect(checks[0]).toMatchObject({
      status: 'error',
      countErrors: 3,
      message: expect.stringContaining('lpad would'),
    });
  });

  test('every function is known to take and make little, or has a bound', () => {
    const bounded =
      'lpad rpad concat concat_ws replace nfc_normalize regexp_matches regexp_full_match regexp_extract ' +
      'regexp_replace levenshtein jaro_winkler_similarity format strftime';
    const linear =
      'coalesce ifnull nullif if greatest least length lower upper trim ltrim rtrim left right substring substr ' +
      'contains starts_with ends_with strpos instr position translate reverse split_part strip_accents md5 sha256 ' +
      'strptime try_strptime count min max';
    const ofText = expressionFunctions.filter(({ call }) => /\b(text|value|a, b|part IN|then)\b|%/.test(call));
    expect(ofText.map(({ name }) => name).sort()).toEqual(`${bounded} ${linear}`.split(' ').sort());
  });
});

describe('times', () => {
  const sent = [
    ['sent', 'text', 'day'],
    ['2024-03-05T10:30:00+02:00', 'at 2024-03-05T10:30:00+02:00', '2024-03-05'],
    ['2024-03-05T12:30:00+02:00', 'at 2024-03-05T12:30:00+02:00', '2024-03-06'],
  ];

  test.each([
    "sent <= '2024-03-05T12:00:00+02:00'",
    "'2024-03-05 05:00:00-05' >= sent",
    "sent <= '2024-03-05T10:00:00Z'",
    "sent <= '2024-03-05 10:00'",
    "sent <= TIMESTAMP '2024-03-05 15:30:00+05:30'",
    "sent BETWEEN '2024-03-05T10:00:00+02:00' AND '2024-03-05T12:00:00+0200'",
    "sent IN ('2024-03-05T10:30:00+02:00', '2024-03-05T10:30:00+09:00')",
    "sent + INTERVAL 1 HOUR <= coalesce(NULL, '2024-03-05T13:00:00+02:00')",
    "date_diff('minute', sent, '2024-03-05T12:00:00+02:00') = 90",
    'substr(text, 4)::TIMESTAMP = sent AND hour(TRY_CAST(substr(text, 4) AS DATETIME)) = 8',
    "substr(text, 4) = '2024-03-05T10:30:00+02:00'",
    "day < '2024-03-05T12:00:00'",
  ])('%s holds for the first row alone', async (expression) => {
    expect(await failing(sent, expression)).toEqual([2]);
  });
});

describe('division', () => {
  const bills = [
    ['total', 'qty', 'unit'],
    ['3.30', 3, '1.10'],
    ['0.30', 3, '0.10'],
    ['2.10', 3, '0.70'],
    ['10.00', 3, '3.30'],
  ];

  test.each([
    'total / qty = unit',
    'unit - total / qty = 0',
    'total / unit = qty',
    'abs(total / qty - (unit + 0.01)) <= 0.01',
    'total / qty / 100 * 20 = unit * 0.2',
    'CASE WHEN qty = 0 THEN 0 ELSE total / qty END = unit',
    'total / qty BETWEEN unit AND unit AND unit / 7 > 0',
    'round(total / qty + 0.005, 2) = unit + 0.01',
  ])('%s is exact', async (expression) => {
    expect(await failing(bills, expression)).toEqual([4]);
  });

  test('a quotient that does not come out even, or is not of numbers, is as it was', async () => {
    const numbers = { a: 'DECIMAL', b: 'INTEGER' };
    const records = [
      { a: '1', b: '3' },
      { a: '3.3', b: '3' },
      { a: '1e-9', b: '2' },
      { a: '1', b: '' },
    ];
    expect(await values('a / b', records, numbers)).toEqual(['0.3333333333333333', '1.1', '5e-10', '']);
    expect(await values('a / b * b = a', records, numbers)).toEqual(['true', 'true', 'true', '']);
    expect(await values('to_days(b::INT) / 3 = to_days(1)', records.slice(0, 1), numbers)).toEqual(['true']);
  });

  test('a group’s total divided by its count is exact', async () => {
    const records = ['1.00', '1.10', '1.20'].map((a) => ({ a, b: 'k' }));
    const grouped = { kind: 'AGGREGATION', groupByInputs: ['b'] };
    const expression = 'sum(a) / count(*) = 1.1 AND sum(a / 10) = 0.33';
    expect(await values(expression, records, { a: 'DECIMAL', b: 'STRING' }, grouped)).toEqual(['true', 'true', 'true']);
  });

  test('a total divided by its quantity is the unit price, and a cent more is not', async () => {
    const line = fc.tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.integer({ min: 1, max: 999 }), fc.boolean());
    const money = (cents) => (cents / 100).toFixed(2);
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 50, maxLength: 50 }), async (lines) => {
        const records = lines.map(([unit, qty, right]) => ({
          total: money(unit * qty + (right ? 0 : 1)),
          qty: String(qty),
          unit: money(unit),
        }));
        const found = await values('total / qty = unit', records, {
          total: 'DECIMAL',
          qty: 'INTEGER',
          unit: 'DECIMAL',
        });
        expect(found).toEqual(lines.map(([, , right]) => String(right)));
      }),
      runs(5),
    );
  });
});
