import { expect, test } from 'vitest';
import { driving, scratch } from '../support/assay';
import { piping } from '../support/channels';
import { checking } from '../support/checking';
import { useServer } from '../support/server';

const api = useServer();
const assay = checking(driving(() => api, scratch()));
const { call } = assay;

const decimals = (...names) => names.map((name) => ({ name, dataType: 'DECIMAL' }));
const form = (name, inputs, when = 'paid > billed', more = {}) => ({
  name,
  inputs: decimals(...inputs),
  conditions: [{ name: 'over', when, result: 'INVALID' }],
  ...more,
});
const bills = [
  ['due', 'sent', 'tax'],
  ['10', '12', '1'],
  ['10', '5', '1'],
];

/** A published rule, and a check of it that fails the first row. */
async function bound(name, more = {}, params = {}) {
  const { id: ruleId } = await assay.publish(form(name, ['billed', 'paid'], undefined, more));
  const dataset = await assay.table(bills, `${name}.csv`);
  const datasetId = dataset.id;
  await call('checks.add', { datasetId, specs: [{ rule: name, columns: ['due', 'sent'], params }] });
  const publish = async (definition, query = '') => {
    await call('rules.save', { ruleId, definition });
    return api.send('POST', `/data-quality/v1/rules/urn:ata:assay:data-quality:rule:${ruleId}/publish${query}`);
  };
  const spec = async () => (await call('checks.list', { datasetId })).find(({ spec }) => spec.rule === name).spec;
  return { ruleId, dataset, publish, spec, failing: async () => assay.failing(await assay.run(dataset)) };
}

test('a check keeps each column with its input when the inputs change places, or one goes', async () => {
  const { publish, spec, failing } = await bound('swapped');
  expect((await publish(form('swapped', ['Paid', 'billed']))).status).toBe(200);
  expect([(await spec()).columns, await failing()]).toEqual([['sent', 'due'], [1]]);
  await publish(form('swapped', ['billed'], 'billed > 0'));
  expect([(await spec()).columns, await failing()]).toEqual([['due'], [1, 2]]);
});

test('a check follows an input or a parameter that is only renamed', async () => {
  const { publish, spec, failing } = await bound('renamed', { parameters: decimals('slack') }, { slack: 1 });
  const next = form('renamed', ['billed', 'got'], 'got > billed', { parameters: decimals('margin') });
  expect((await publish(next)).status).toBe(200);
  expect([await spec(), await failing()]).toMatchObject([{ columns: ['due', 'sent'], params: { margin: 1 } }, [1]]);
});

test.each([
  ['one more input', ['tax', 'billed', 'paid'], 'paid > billed + tax', {}, 'input tax'],
  ['another input in the place of one', ['billed', 'tax'], 'tax > billed / 4', {}, 'input tax'],
  [
    'a parameter with no default',
    ['billed', 'paid'],
    'paid > billed + slack',
    { parameters: decimals('slack') },
    'slack',
  ],
  ['a joined input', ['billed', 'paid'], undefined, { kind: 'CROSS_TABLE', joinedInputs: decimals('due') }, 'join'],
])(
  'publishing with %s names the checks that would break, and breaks them only by force',
  async (title, inputs, when, more, cause) => {
    const name = title.replaceAll(' ', '_');
    const { dataset, publish, failing } = await bound(name);
    const next = form(name, inputs, when, more);
    const { status, body } = await publish(next);
    expect([status, body.message]).toEqual([409, expect.stringContaining(`“${name} on due and sent” of ${name}`)]);
    expect(await failing()).toEqual([1]);

    expect((await publish(next, '?force=true')).status).toBe(200);
    const { verdict, checks } = await assay.run(dataset);
    expect([verdict.obstacle, checks[0].message]).toEqual(['could_not_run', expect.stringContaining(cause)]);
  },
);

test('the joined columns of a check stay with their inputs', async () => {
  const joined = (...names) =>
    form('joined', ['paid'], 'paid > billed + tax * 5', { kind: 'CROSS_TABLE', joinedInputs: decimals(...names) });
  const { id: ruleId } = await assay.publish(joined('billed', 'tax'));
  const { id: datasetId } = await assay.table(bills, 'joins.csv');
  const join = { dataset: 'joins', parentKey: 'sent', joinedKey: 'sent', columns: ['due', 'tax'] };
  await call('checks.add', { datasetId, specs: [{ rule: 'joined', columns: ['sent'], join }], status: 'draft' });
  await call('rules.save', { ruleId, definition: joined('tax', 'billed') });
  await call('rules.publish', { ruleId });
  const checks = await call('checks.list', { datasetId });
  expect(checks.find(({ spec }) => spec.join).spec.join.columns).toEqual(['tax', 'due']);
});

test('a running pipeline keeps each field with its input', async () => {
  const { run, post } = piping(api);
  const inputs = [
    { name: 'id', dataType: 'STRING' },
    { name: 'email', dataType: 'STRING' },
  ];
  const rule = {
    name: 'lacks_at',
    inputs,
    conditions: [{ name: 'no', when: "email NOT LIKE '%@%'", result: 'INVALID' }],
  };
  const { id: ruleId } = await assay.publish(rule);
  const name = await run({ steps: [{ rule: 'lacks_at', fields: ['id', 'email'] }] });
  await call('rules.save', { ruleId, definition: { ...rule, inputs: inputs.toReversed() } });
  await call('rules.publish', { ruleId });
  expect((await post(name, { id: 1, email: 'a@example.com' })).body[0]._quality.tag_category).toBe('VALID');
});

test('the report of a file with no rows does not pass', async () => {
  await call('checks.add', { datasetId: null, specs: [{ rule: 'required_column', columns: ['due'] }] });
  const { id } = await assay.table(bills.slice(0, 1), 'emptied.csv');
  const { body } = await api.send('GET', `/api/files/${id}/report`);
  expect(body.verdict).toMatchObject({ status: 'not_checked', reason: 'The table has no rows.' });
});
