import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chunkBytes, serve } from '../loopback.mjs';
import { comeToRest } from './rest.mjs';
import { cleansers, clustered, countLines, pageRows, rowChecks } from './work.mjs';

/** Uses the REST API where it has the feature, and otherwise the calls that Assay in a browser makes. */
export default async function session({ file, rows, folder, chosen, record }) {
  const bytes = readFileSync(file);
  const workspace = join(folder, 'workspace');
  const { raw, send, post, stop } = await serve(workspace);
  let datasetId;

  async function call(name, input) {
    const { value, failure } = await post('/app/call', { name, input });
    assert.ifError(failure);
    return value;
  }
  const ask = (name, input) => call(name, { datasetId, ...input });
  async function finish(name, input) {
    const job = await call('jobs.wait', { jobId: (await ask(name, input)).id });
    assert.equal(job.status, 'succeeded', job.error?.message);
    return job.result;
  }
  async function analyse(specs) {
    const { countRows, countChecks } = await call('analyses.get', await finish('analyses.run', { specs }));
    assert.deepEqual([countRows, countChecks.passed + countChecks.failed], [rows, specs.length]);
  }
  async function download(name, input, fileName) {
    const { handle } = await post('/app/downloads', { name: fileName });
    await finish(name, { ...input, path: handle });
    return raw('GET', `/app/downloads?handle=${encodeURIComponent(handle)}`);
  }

  const steps = {
    async import() {
      for (let at = 0; at < bytes.length; at += chunkBytes) {
        const path = `/valet/upload?dataset=orders.csv&lastChunk=${at + chunkBytes >= bytes.length}`;
        datasetId = (await send('POST', path, bytes.subarray(at, at + chunkBytes), 'text/csv')).message;
      }
      assert.equal((await post(`/${datasetId}/profileWithOptions`, [])).response.countRows, rows);
    },
    async grid() {
      const page = await ask('rows.page', { offset: rows >> 1, limit: pageRows });
      assert.equal(page.rows[0].row, (rows >> 1) + 1);
    },
    checks: () => analyse(rowChecks),
    cleansers: () => analyse(cleansers),
    async inference() {
      await finish('inference.run');
      assert.ok((await ask('checks.list')).some(({ inferred }) => inferred));
    },
    async problems() {
      await finish('problems.find');
      assert.ok((await ask('problems.get')).findings);
    },
    duplicates: async () => assert.equal((await ask('duplicates.find')).countSurplus, 0),
    async 'fuzzy-duplicates'() {
      await finish('matching.find');
      assert.ok((await ask('matching.get')).countSurplus < rows / 100);
    },
    async correlation() {
      const [{ coefficients }] = (await post(`/${datasetId}/correlations?correlation=pearson`, [])).response;
      assert.ok(coefficients.length > 5);
    },
    'k-means': async () =>
      assert.equal((await post(`/${datasetId}/clustering/kmeans`, clustered)).response.count, rows),
    export: async () => assert.equal(countLines(await download('exports.table', {}, 'out.csv')), rows + 1),
    report: async () => assert.ok((await download('reports.save', {}, 'report.html')).includes('unit_price')),
  };

  try {
    for (const name of new Set(['import', ...chosen])) {
      const start = performance.now();
      await steps[name]();
      record(name, { seconds: (performance.now() - start) / 1000 });
      if (name === 'import') await comeToRest(call, workspace);
    }
  } finally {
    await stop();
  }
}
