import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asCsv, useAssay } from '../support/assay';

const { load, call, finish, path } = useAssay();

async function reportOn({ id }, choices = {}) {
  const target = path('report.html');
  await finish(call('reports.save', { datasetId: id, path: target, ...choices }));
  return readFileSync(target, 'utf8');
}

const towns = ['Rye', 'Ely', 'Deal', 'Hove'];
const people = asCsv([
  ['Prepared for zqtitle@example.com'],
  ['id', 'email', 'birth_date', 'town', 'amount'],
  ...Array.from({ length: 600 }, (_, n) => [
    n + 1,
    n === 7 ? ' zq7@example.com' : `zq${n % 20}@example.com`,
    n === 9 ? 'zqdate' : `1931-03-${10 + (n % 19)}`,
    n === 40 ? 'Ely' : towns[n % 4],
    n + 0.5,
  ]),
]);

test('no value of a personal column is in the report, unless that is asked for', async () => {
  const dataset = await load(people);
  const checks = [
    { rule: 'expectedValues', columns: ['email'], params: { list: ['zq1@example.com'] } },
    { rule: 'satisfiesExpression', params: { expression: "email <> 'zq2@example.com'" } },
    { rule: 'satisfiesExpression', params: { expression: 'CAST(email AS INTEGER) > 0' } },
    { rule: 'notNull', columns: ['email'], name: 'Ask zq3@example.com' },
    { rule: 'notNull', columns: ['town'], filter: "email = 'zq4@example.com'" },
  ];
  const { analyses } = await call('recipes.check', { datasetIds: [dataset.id], recipe: { checks } });
  const analysisId = analyses[0].id;

  const open = await reportOn(dataset, { analysisId, showPersonalData: true });
  for (const text of [
    'zqtitle',
    ' zq7@',
    'zqdate',
    '1931-03-10',
    'Ask zq3',
    '“zq0@',
    'In row 1',
    'shows personal data',
  ])
    expect(open).toContain(text);
  const masked = await reportOn(dataset, { analysisId });
  expect(masked).not.toMatch(/zq|1931/);
  for (const text of ['Personal data is masked in email, birth_date.', 'Hove', '570 of 600 rows fail.', 'to 599.5'])
    expect(masked).toContain(text);
});

test('the sample’s customers are masked', async () => {
  const { datasetId } = await finish(call('imports.sample'));
  const dataset = await call('datasets.get', { datasetId });
  const names = dataset.profile.variables.find(({ name }) => name === 'customer').topValues.map(({ value }) => value);
  const shown = async (choices) => {
    const html = await reportOn(dataset, choices);
    return names.filter((name) => html.includes(name));
  };
  expect(await shown({ showPersonalData: true })).not.toEqual([]);
  expect(await shown({})).toEqual([]);
});

test('another column can be masked too', async () => {
  expect(await reportOn(await load(people), { alsoMask: [3] })).not.toMatch(/zq|Hove|Ely/);
});

test('the score is shown with its working', async () => {
  const html = await reportOn(await load('a,b\n1,x\n2,\n3,y\n4,z\n'));
  expect(html).toContain('good cells ÷ 4 rows) ÷ Σ weight = <b>87.5</b>');
  expect(html).not.toContain('<h2>Checks');
});

test('users’ text stays text, and the file needs nothing else', async () => {
  const text = '<b id="x">&amp;\'';
  const html = await reportOn(
    await load(asCsv([['n', text], ...[1, 2, 3].map((n) => [n, text])]), { name: 'a&<b>.csv' }),
  );
  expect(html).toContain('<h3>&#60;b id=&#34;x&#34;&#62;&#38;amp;&#39;</h3>');
  expect(html).toContain('<h1>a&#38;&#60;b&#62;</h1>');
  expect(html).not.toMatch(/<b id|<script|src=|href=|url\(|@import/);
});

test('a table with no rows has a report', async () => {
  const html = await reportOn(await load('a,b\n'));
  expect(html).toContain('a header and no rows');
  expect(html).not.toMatch(/NaN|undefined/);
});

test('a PDF is refused where nothing can print it', async () => {
  await expect(reportOn(await load('a\n1\n'), { format: 'pdf' })).rejects.toThrow('window makes a PDF');
});
