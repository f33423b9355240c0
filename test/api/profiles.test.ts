import { expect, test } from 'vitest';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, upload, status } = scripting(api);
const asJson = { 'content-type': 'application/json' };
const example = `[
  { "id": "first_name", "businessImpact": 10, "allowNull": false, "shouldBeUnique": true },
  { "id": "email", "businessImpact": 5, "allowNulls": true, "shouldBeUnique": false },
]`;

test('a profile is of the listed columns, scored by their options, and can be downloaded', async () => {
  const id = await upload();
  const { body } = await v1('POST', `/${id}/profileWithOptions`, { body: example, headers: asJson });
  expect(body).toMatchObject({ status: 'OK', message: id, responsetype: 'com.tibco.tdq.common.model.profile.Profile' });
  expect(body.response).toMatchObject({ countRows: 5, countVariables: 2, countObservations: 10, countMissing: 2 });
  // Two of five first names occur once; every email cell is good.
  expect(body.response.profileScore).toBeCloseTo((10 * 40 + 5 * 100) / 15);
  expect(body.response.job).toMatchObject({
    dataSetId: id,
    jobId: expect.any(String),
    jobType: 'profile',
    status: 'COMPLETED',
    statusReason: null,
    startDate: expect.any(String),
    endDate: expect.any(String),
    requestedBy: 'admin',
  });
  expect((await v1('GET', `/valet/${id}/profile/export/`)).body).toEqual(body.response);
  const whole = await v1('POST', `/${id}/profileWithOptions`, { headers: asJson });
  expect(whole.body.response.countVariables).toBe(10);
});

test.each(['asynch', 'async'])('a profile started at %s is followed through its status', async (spelling) => {
  const id = await upload();
  expect((await v1('GET', `/valet/${id}/status/profile`)).status).toBe(404);
  const { body } = await v1('POST', `/${id}/profileWithOptions/${spelling}`, { body: example });
  await expect
    .poll(() => status(id, 'profile'), { timeout: 20_000 })
    .toMatchObject({ jobId: body.response.job.jobId, status: 'COMPLETED' });
  const { responsetype } = (await v1('GET', `/valet/${id}/status/profile`)).body;
  expect(responsetype).toBe('com.tibco.tdq.valet.services.activity.ActivityStatusDto');
});

test('deduplicating takes no body, and makes a version', async () => {
  const id = await upload();
  const { body } = await v1('POST', `/${id}/deduplicate`, { headers: asJson });
  expect(body).toMatchObject({ message: id, responsetype: 'com.tibco.tdq.common.model.profile.Deduplicate' });
  expect(body.response).toEqual({
    countRowsAfterduplication: 4,
    countRowsAfterDeduplication: 4,
    countDuplicateRowsRemoved: 1,
    pctDuplicateRowsRemoved: 20,
    job: await status(id, 'dedup'),
  });
  expect((await v1('GET', `/valet/${id}/profile/export`)).body.countRows).toBe(4);
});

test('numeric analysis gives the statistics, and refuses a column of text', async () => {
  const id = await upload();
  const { response } = (await v1('POST', `/${id}/profile/numerics`, { json: ['age', 'billed', 'paid'] })).body;
  expect(response.variables.find(({ name }) => name === 'billed')).toMatchObject({ mean: 280, median: 300 });
  expect(response.job).toEqual(await status(id, 'numerics'));
  const refused = await v1('POST', `/${id}/profile/numerics`, { json: ['email'] });
  expect(refused.body).toMatchObject({ code: 400, message: expect.stringContaining('email') });
  expect(await status(id, 'numerics')).toMatchObject({ status: 'FAILED', statusReason: refused.body.message });
});

test('correlations come for each method, in the order of the columns, and can be downloaded', async () => {
  const id = await upload('a,b,c\n1,2,9\n2,4,7\n3,9,2\n4,0,50\n');
  expect((await v1('GET', `/${id}/correlations/export`)).status).toBe(404);
  const path = `/${id}/correlations?count=3&correlation=kendall&correlation=pearson`;
  const { body } = await v1('POST', path, { json: ['c', 'a', 'b'] });
  const job = await status(id, 'inst_correlations');
  const common = { count: 3, variables: ['c', 'a', 'b'], svg: expect.stringContaining('<svg'), job };
  expect(body.response).toMatchObject(['kendall', 'pearson'].map((method) => ({ method, ...common })));
  expect(body.response[0].coefficients[0]).toEqual([1, -1, -1].map((value) => expect.closeTo(value)));
  expect(body.response[1].coefficients[0][1]).toBeCloseTo(-7 / Math.sqrt(2 * 26));
  const { response } = (await v1('GET', `/${id}/correlations/export`)).body;
  expect(response).toEqual(body.response.map((matrix) => ({ ...matrix, svg: common.svg })));
});

test('k-means honours its count and sampling, and can be downloaded', async () => {
  const id = await upload();
  const json = ['age', 'spending_score'];
  const { response } = (await v1('POST', `/${id}/clustering/kmeans?clusters=2&count=4&sampling=tail`, { json })).body;
  expect(response).toMatchObject({ method: 'kmeans', count: 4, variables: json, svg: expect.stringContaining('<svg') });
  expect(response.clusters).toMatchObject([{ size: 3 }, { size: 1, centroid: [22, 12] }]);
  expect(response.job).toEqual(await status(id, 'inst_clus_kmeans'));
  expect((await v1('GET', `/${id}/kmeans/export`)).body.response).toEqual({ ...response, svg: expect.any(String) });
});

test('a bad request is refused in the envelope, by the name of what is wrong', async () => {
  const id = await upload();
  for (const [path, request, named] of [
    ['profileWithOptions', { json: [{ id: 'nope' }] }, 'nope'],
    ['profileWithOptions/asynch', { json: [{ id: 'age', businessImpact: -7 }] }, 'businessImpact'],
    ['profileWithOptions', { body: '[{"id": ' }, 'not JSON'],
    ['correlations?correlation=cosine', { json: ['age', 'paid'] }, 'correlation'],
    ['clustering/kmeans?clusters=26', { json: ['age', 'paid'] }, 'clusters'],
    ['clustering/kmeans', { json: ['age'] }, 'two columns'],
  ]) {
    const { status, body } = await v1('POST', `/${id}/${path}`, request);
    expect([status, body.status, body.message]).toEqual([400, 'BAD_REQUEST', expect.stringContaining(named)]);
  }
  expect((await v1('GET', `/valet/${id}/status/other`)).status).toBe(400);
  expect((await v1('POST', '/unknown/deduplicate')).body).toMatchObject({ status: 'NOT_FOUND', code: 404 });
  expect((await v1('POST', `/${id}/deduplicate`, { token: null })).body).toMatchObject({ status: 'UNAUTHORIZED' });
});

test('scripts that analyse one dataset at once each get the result that they asked for', async () => {
  const id = await upload();
  const post = async (path) => (await v1('POST', `/${id}/${path}`, { json: ['age', 'paid'] })).body.response;
  // The second of each is stored, so its job ends at once.
  const sizes = [1, 2, 1, 2];
  const clusterings = await Promise.all(sizes.map((size) => post(`clustering/kmeans?clusters=${size}`)));
  expect(clusterings.map(({ clusters }) => clusters.length)).toEqual(sizes);
  expect(clusterings.map(({ svg }) => svg.includes('Cluster 2'))).toEqual([false, true, false, true]);
  const methods = ['pearson', 'kendall', 'pearson', 'kendall'];
  const matrices = await Promise.all(methods.map((method) => post(`correlations?correlation=${method}`)));
  expect(matrices.map(([{ method }]) => method)).toEqual(methods);
});

test('a download says that it is stale after a change of type, and a new run reads the new type', async () => {
  const datasetId = await upload();
  const json = ['age', 'paid'];
  const correlate = async () => (await v1('POST', `/${datasetId}/correlations?correlation=pearson`, { json })).body;
  const stored = async (kind) => [(await v1('GET', `/${datasetId}/${kind}/export`)).body.response].flat()[0].stale;
  const retype = (name) =>
    api.finish(api.call('columns.configure', { datasetId, columns: [{ name, settings: { type: 'string' } }] }));
  expect((await correlate()).response[0].measures[0][1]).toBe('coefficient');
  await v1('POST', `/${datasetId}/clustering/kmeans`, { json });
  await retype('quote');
  expect(await stored('kmeans')).toBe(false);
  await retype('age');
  expect([await stored('correlations'), await stored('kmeans')]).toEqual([true, true]);
  const [again] = (await correlate()).response;
  expect([again.stale, again.measures[0][1] === 'coefficient']).toEqual([false, false]);
  expect((await v1('POST', `/${datasetId}/clustering/kmeans`, { json })).status).toBe(400);
});
