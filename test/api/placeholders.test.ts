import { expect, test } from 'vitest';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, upload } = scripting(api);
const lastCells = (csv) =>
  csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(',').at(-1));

async function analysed(ruleId, input, values) {
  const id = await upload(`id,value\n${values.map((value, row) => `${row},${value}\n`).join('')}`, { hasHeader: true });
  const { message, response } = (
    await v1('POST', `/${id}/butler`, { json: { matches: [{ ruleId, inputMap: { [input]: 'value' } }] } })
  ).body;
  const inputs = [{ fileName: response.checks[0].fileName, columns: [{ columnName: 'tag_category' }] }];
  await v1('POST', `/valet/analyze/${message}/merge`, { json: { inputs, outputFileName: 'tags.csv' } });
  return lastCells((await v1('GET', `/valet/analyze/${message}/result/tags.csv/export`)).text).slice(1);
}

test.each([
  ['cleanse_email', ['NA', 'a@example.com', 'b@example.com'], 'MISSING'],
  ['cleanse_email', ['NA'], 'MISSING'],
  ['cleanse_usa_phone', [' NA ', '(415) 555-2671'], 'MISSING'],
  ['cleanse_country', ['NA', 'France', 'Spain'], 'MISSING'],
  ['cleanse_country', ['NA', 'FR', 'ES'], 'VALID'],
  ['cleanse_number', ['NA', '1', '2'], 'MISSING'],
  ['notNull', ['N / A'], 'INVALID'],
  ['cleanse_email', ['none', 'a@example.com'], 'MISSING'],
  ['notNull', ['NA', 'Ann', 'Bob'], 'INVALID'],
  ['notNull', ['NA', 'EU', 'AS'], 'VALID'],
  ['notNull', ['?', '10', '20'], 'INVALID'],
  ['notNull', ['None', 'Mild', 'Severe'], 'VALID'],
])('%s judges %j alike in an analysis, a transaction and a rule test', async (rule, values, first) => {
  const input = (await api.call('rules.catalog')).find(({ name }) => name === rule).inputs[0].name;
  const inAnalysis = await analysed(rule, input, values);
  expect(inAnalysis[0]).toBe(first);
  const { response } = (await v1('POST', `/cleanseRecords?ruleId=${rule}`, { body: values.join('\n') })).body;
  expect(lastCells(response)).toEqual(inAnalysis);
  const { results } = await api.call('rules.test', { rule, records: values.map((value) => ({ [input]: value })) });
  expect(results.map(({ category }) => category)).toEqual(inAnalysis);
});

test('in a streamed record NA is missing, unless it is given as a country', async () => {
  const schema = ['id', 'email', 'country'].map((name) => ({ name, type: 'string' }));
  const steps = ['email', 'country'].map((field) => ({ rule: `cleanse_${field}`, fields: [field] }));
  await api.call('pipelines.save', { definition: { name: 'people', schema, steps, requestIdField: 'id' } });
  await api.call('pipelines.start', { pipelineId: 'people' });
  const json = { id: '1', email: 'NA', country: 'NA' };
  const [record] = (await api.send('POST', '/channel/v1/people/data?waitTimeMilliseconds=60000', { json })).body;
  expect(record).toMatchObject({
    ...json,
    _quality: { steps: [{ tag_category: 'MISSING' }, { tag_category: 'VALID' }] },
  });
});

test.each(['INTEGER', 'DECIMAL', 'BOOLEAN', 'DATE', 'DATETIME'])(
  "Ataccama's test refuses a placeholder for a %s, and takes a blank as missing",
  async (dataType) => {
    const conditions = [{ name: 'absent', when: 'x IS NULL', result: 'INVALID' }];
    const json = {
      name: `typed_${dataType}`,
      inputs: [{ name: 'x', dataType }],
      parameters: [{ name: 'p', dataType }],
      conditions,
    };
    const { urn } = (await api.send('POST', '/data-quality/v1/rules', { json })).body;
    const tested = (json) => api.send('POST', `/data-quality/v1/rules/${urn}/test`, { json });
    for (const text of ['none', '?', '-', 'NA', 'N/A', 'null']) {
      expect((await tested({ records: [{}, { x: text }] })).body).toMatchObject({
        statusCode: 400,
        message: expect.stringContaining(`records.1.x: "${text}"`),
      });
      expect((await tested({ records: [{}], parameterValues: { p: text } })).status).toBe(400);
    }
    const { results } = (await tested({ records: [{}, { x: '' }, { x: ' ' }, { x: null }] })).body;
    expect(results.map(({ outcome }) => outcome)).toEqual(Array(4).fill('CONDITION_MATCHED'));
  },
);
