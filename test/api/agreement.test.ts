import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { resources } from '../support/assay';
import { assay } from '../support/cli';
import { scripting } from '../support/scripting';
import { password, useServer } from '../support/server';

const api = useServer();
const { v1, upload } = scripting(api);
const path = join(resources, 'sample-orders.csv');

const measured = ({ inputDataSetName, createdBy, createdDate, job, ...profile }) => profile;
const found = ({ dqScore, qualityScore, checks }) => ({
  dqScore,
  qualityScore,
  checks: checks.map(({ dataset, ...check }) => check),
});

test("the window's procedures, the command line and HTTP give the same profile and analysis", async () => {
  const specs = [
    { rule: 'cleanse_email', columns: ['email'] },
    { rule: 'cleanse_usa_phone', columns: ['phone'] },
  ];
  const { datasetId } = await api.finish(api.call('imports.start', { path }));
  const { profile } = await api.call('datasets.get', { datasetId });
  const { result } = await api.finish(api.call('analyses.run', { datasetId, specs }));
  const analysis = await api.call('analyses.get', result);
  expect(analysis.checks[0].countFailed).toBeGreaterThan(0);

  const recipe = api.write(JSON.stringify({ checks: specs }), 'recipe.json');
  expect(measured(assay(['profile', path, '--json']).json())).toEqual(measured(profile));
  expect(found(assay(['check', path, '--recipe', recipe, '--json']).json())).toEqual(found(analysis));

  const id = await upload(readFileSync(path));
  const matches = [
    { ruleId: 'cleanse_email', inputMap: { in_email: 'email' } },
    { ruleId: 'cleanse_usa_phone', inputMap: { in_phone: 'phone' } },
  ];
  expect(measured((await v1('POST', `/${id}/profileWithOptions`)).body.response)).toEqual(measured(profile));
  expect(found((await v1('POST', `/${id}/butler`, { json: { matches } })).body.response)).toEqual(found(analysis));
});

test("the guide's script runs", async () => {
  const guide = readFileSync(join(import.meta.dirname, '../../docs/http-api.md'), 'utf8');
  const script = api.write(/```js\n(.*?)```/s.exec(guide)[1], 'check.mjs');
  const env = { ...process.env, ASSAY_URL: api.url, ASSAY_USER: 'member', ASSAY_PASSWORD: password };
  const { stdout } = await promisify(execFile)(process.execPath, [script, path], { cwd: dirname(script), env });
  expect(stdout).toMatch(/^[\d]+ rows.*\n[^]*email\[cleanse_email]\.csv: [1-9]\d* failed/);
  expect(readFileSync(join(dirname(script), 'results.zip')).includes('results/summary.json')).toBe(true);
});

test('OpenAPI describes the three families, and each of its references resolves', async () => {
  const { body, text } = await api.send('GET', '/openapi.json');
  expect(Object.keys(body.paths)).toEqual(
    expect.arrayContaining([
      '/api/v1/valet/upload',
      '/data-quality/v1/rules/{ruleUrn}/test',
      '/api/quality-rules/{id}',
    ]),
  );
  const references = [...text.matchAll(/"\$ref":"#\/([^"]+)"/g)].map(([, pointer]) => pointer);
  expect(references.filter((pointer) => !pointer.split('/').reduce((at, key) => at?.[key], body))).toEqual([]);
});
