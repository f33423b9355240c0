import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import yauzl from 'yauzl';
import { patients, scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, upload, status } = scripting(api);

const pair = (groupName, other) => ({
  ruleName: 'compare_pair_int_values_eq',
  groupName,
  inputMap: { in_value_b: other, in_value_a: 'billed' },
  ruleId: 'compare_pair_int_values_eq',
});
const email = { ruleName: 'cleanse_email', inputMap: { in_email: 'email' }, ruleId: 'cleanse_email' };
const phone = { ruleName: 'cleanse_usa_phone', inputMap: { in_phone: 'phone1' }, ruleId: 'cleanse_usa_phone' };
const matches = [pair('bill_vs_paid', 'paid'), pair('bill_vs_quote', 'quote'), phone, email];
const merge = {
  charSet: 'UTF-8',
  delimiter: ',',
  inputs: [{ columns: [{ alias: 'email', columnName: 'out_email' }], fileName: 'email[cleanse_email].csv' }],
  outputFileName: 'merged_output.csv',
  quoteMode: 'ALL',
  replaceIfExists: true,
  sourceColumns: [{ alias: 'id', columnName: 'id' }],
};

async function analysed(table, chosen = matches) {
  const id = await upload(table);
  const { body } = await v1('POST', `/${id}/butler`, { json: { matches: chosen } });
  return { id, body, at: `/valet/analyze/${body.message}` };
}

async function entriesOf(bytes) {
  const zip = await yauzl.openPromise(api.write(bytes));
  const entries = {};
  for await (const entry of zip.eachEntry())
    entries[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
  return entries;
}

const mergedFiles = async () => readdirSync(join((await api.call('workspace.status')).folder, 'data/merged'));

test('rules are listed by their status', async () => {
  await api.call('rules.enable', { name: 'cleanse_url', enabled: false });
  const { body } = await v1('GET', '/rules?status=INACTIVE');
  expect(body).toMatchObject({
    responsetype: 'com.tibco.tdq.common.model.rules.Rule',
    response: [{ ruleId: 'cleanse_url', ruleName: 'cleanse_url', status: 'INACTIVE' }],
  });
  const ids = async (query) => (await v1('GET', `/rules${query}`)).body.response.map(({ ruleId }) => ruleId);
  expect(await ids('?status=ACTIVE')).toEqual((await ids('')).filter((id) => id !== 'cleanse_url'));
});

test('matched rules can be sent to butler as they are', async () => {
  const id = await upload('n,email\n1,a@example.com\n2,b@example.com\n3,c@example.com\n');
  const { body } = await v1('GET', `/${id}/profilematch/all`);
  expect(body).toMatchObject({
    message: id,
    responsetype: 'java.util.LinkedHashMap$LinkedValues',
    response: [
      { name: 'n', type: 'integer', suggestedRule: null },
      { name: 'email', type: 'string', suggestedRule: email },
    ],
  });
  const json = { matches: body.response.map(({ suggestedRule }) => suggestedRule) };
  expect((await v1('POST', `/${id}/butler`, { json })).body.response.dqScore).toBe(100);
});

test('butler gives a summary, which can be downloaded alone or in a zip', async () => {
  const { id, body, at } = await analysed();
  expect(body).toMatchObject({
    developerMessage: id,
    responsetype: 'com.tibco.tdq.common.model.butler.CleansingResults',
  });
  expect(body.response.job).toEqual(await status(id, 'execute_rules'));
  expect(body.response.checks.map(({ fileName, columns, countFailed }) => [fileName, columns, countFailed])).toEqual([
    ['bill_vs_paid[compare_pair_int_values_eq].csv', ['billed', 'paid'], 1],
    ['bill_vs_quote[compare_pair_int_values_eq].csv', ['billed', 'quote'], 1],
    ['phone1[cleanse_usa_phone].csv', ['phone1'], 0],
    ['email[cleanse_email].csv', ['email'], 1],
  ]);
  expect((await v1('GET', `${at}/summary/export`)).body).toEqual(body.response);
  expect((await v1('GET', `/valet/analyze/${body.response.id}/summary/export`)).body).toEqual(body.response);

  const zip = await v1('GET', `${at}/export`);
  expect(zip.headers.get('content-type')).toBe('application/zip');
  const entries = await entriesOf(zip.bytes);
  expect(entries['input/patients.csv']).toBe(patients);
  expect(JSON.parse(entries['profile/profile.json']).countRows).toBe(5);
  expect(entries['results/email[cleanse_email].csv']).toContain('3,not an address');
});

test.each(['async', 'asynch'])('the id from butler/%s names the analysis at once', async (spelling) => {
  const id = await upload();
  const { body } = await v1('POST', `/${id}/butler/${spelling}`, { json: { matches } });
  expect((await v1('GET', `/valet/analyze/${body.message}/summary/export`)).body.checks).toHaveLength(4);
  expect(await status(id, 'execute_rules')).toMatchObject({ jobId: body.message, status: 'COMPLETED' });
});

test('butler refuses an unknown rule, input or column, and runs nothing', async () => {
  const id = await upload();
  for (const [match, named] of [
    [{ ...email, ruleId: 'nope' }, 'matches.0.ruleId'],
    [{ ...email, inputMap: { in_mail: 'email' } }, 'matches.0.inputMap'],
    [{ ...email, inputMap: { in_email: 'mail' } }, 'column named mail'],
    [{ ...email, inputMap: null, params: null }, 'inputMap: cleanse_email takes in_email'],
    [null, 'matches'],
  ]) {
    const { body } = await v1('POST', `/${id}/butler`, { json: { matches: [match] } });
    expect(body).toMatchObject({ code: 400, message: expect.stringContaining(named) });
  }
  expect(await status(id, 'execute_rules')).toBeUndefined();
});

test('a merged file is written with its options, and replaced only if asked', async () => {
  const { at } = await analysed('id,email\n1,zoe@EXAMPLE.com\nä,\n', [email]);
  const send = (change) => v1('POST', `${at}/merge`, { json: { ...merge, ...change } });
  const download = () => v1('GET', `${at}/result/merged_output.csv/export`);
  expect((await download()).status).toBe(404);
  expect((await send()).body).toMatchObject({ responsetype: 'java.lang.string', response: 'merged_output.csv' });
  expect((await download()).text).toBe('"id","email"\n"1","zoe@example.com"\n"ä",""\n');

  expect((await send({ replaceIfExists: 'False' })).status).toBe(409);
  const spelled = { replaceIfExists: undefined, replaceifExists: 'True', quoteMode: 'Minimal' };
  await send({ ...spelled, charSet: 'UTF -16', delimiter: '\\t' });
  const { bytes, headers } = await download();
  expect(bytes.toString('utf16le')).toBe('\ufeffid\temail\n1\tzoe@example.com\nä\t\n');
  expect(headers.get('content-type')).toBe('text/csv; charset=UTF-16');

  await send({ inputs: [{ ...merge.inputs[0], columns: [{ columnName: 'tag_category' }, { columnName: 'email' }] }] });
  expect((await download()).text).toContain('"1","CLEANSED","zoe@EXAMPLE.com"');

  for (const [change, named] of [
    [{ inputs: [{ fileName: 'x.csv', columns: [] }] }, 'email[cleanse_email].csv'],
    [{ inputs: [{ ...merge.inputs[0], columns: [{ columnName: 'out_x' }] }] }, 'out_email'],
    [{ sourceColumns: [{ columnName: 'nope' }] }, 'nope'],
    [{ sourceColumns: [], inputs: null }, 'sourceColumns'],
  ])
    expect((await send(change)).body).toMatchObject({ code: 400, message: expect.stringContaining(named) });
});

test('a file name cannot name a folder or break a header', async () => {
  const { at } = await analysed();
  for (const outputFileName of ['../x.csv', 'a\\b.csv', '..', 'a\r\nb.csv'])
    expect((await v1('POST', `${at}/merge`, { json: { ...merge, outputFileName } })).status).toBe(400);
  expect((await v1('GET', `${at}/result/..%2Fx.csv/export`)).status).toBe(400);
  const outputFileName = '東 "a";50%.csv';
  await v1('POST', `${at}/merge`, { json: { ...merge, outputFileName } });
  const { headers } = await v1('GET', `${at}/result/${encodeURIComponent(outputFileName)}/export`);
  expect(headers.get('content-disposition')).toBe(
    `attachment; filename="_ _a__50_.csv"; filename*=UTF-8''%E6%9D%B1%20%22a%22%3B50%25.csv`,
  );
});

test.each(['analysis', 'dataset'])('deleting the %s deletes its merged files', async (what) => {
  const before = await mergedFiles();
  const { id, at } = await analysed();
  await v1('POST', `${at}/merge`, { json: merge });
  expect(await mergedFiles()).toHaveLength(before.length + 1);
  const path = what === 'analysis' ? at : `/valet/${id}`;
  const { body } = await v1('DELETE', path, { headers: { 'content-type': 'application/json' } });
  expect(body).toMatchObject({ status: 'OK', responsetype: 'java.lang.Boolean', response: true });
  expect(await mergedFiles()).toEqual(before);
  expect((await v1('DELETE', path)).status).toBe(404);
  expect((await v1('GET', `${at}/export`)).status).toBe(404);
  expect((await v1('GET', `/valet/${id}/status/upload`)).status).toBe(what === 'analysis' ? 200 : 404);
});

test('a client that leaves during a run or a download harms nothing', async () => {
  const rows = Array.from({ length: 100_000 }, (_, row) => `${row},user${row * 7919}@example.com\n`);
  const id = await upload(`id,email\n${rows.join('')}`);
  const leave = new AbortController();
  const stop = api.assay.listen((event) => event.type === 'job' && leave.abort());
  const running = v1('POST', `/${id}/butler`, { json: { matches: [email] }, signal: leave.signal });
  await expect(running).rejects.toThrow(/abort/);
  stop();
  const at = `/valet/analyze/${(await status(id, 'execute_rules')).jobId}`;
  await (await api.open('GET', `/api/v1${at}/export`)).body.cancel();
  const entries = await entriesOf((await v1('GET', `${at}/export`)).bytes);
  expect(entries['results/email[cleanse_email].csv'].split('\n')).toHaveLength(100_002);
  expect((await v1('DELETE', `/valet/${id}`)).status).toBe(200);
});
