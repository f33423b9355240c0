import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chunkBytes, serve } from '../loopback.mjs';

const [seconds, connections, clients] = [10, 16, 20];

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const since = (start) => (performance.now() - start) / 1000;
const whole = (number) => Math.round(number).toLocaleString('en-US');

/** Every address differs, and every tenth is invalid. */
const address = (number) => (number % 10 ? `user${number}@EXAMPLE.com` : `user${number}`);
const verdict = (number) => (number % 10 ? 'CLEANSED' : 'INVALID');
const cleanse = '/cleanseRecords?ruleId=cleanse_email';

/** Has some clients each repeat `step`, after a second of warming up. */
async function repeat(atOnce, step) {
  let count = 0;
  async function during(length) {
    const [start, times] = [performance.now(), []];
    const client = async () => {
      while (since(start) < length) {
        const sent = performance.now();
        await step(count++);
        times.push(performance.now() - sent);
      }
    };
    await Promise.all(many(atOnce, client));
    times.sort((a, b) => a - b);
    const quantile = (share) => times[Math.ceil(share * times.length) - 1].toFixed(1);
    return { rate: times.length / since(start), latency: `median ${quantile(0.5)} ms, p99 ${quantile(0.99)} ms` };
  }
  await during(1);
  return during(seconds);
}

async function single({ post }) {
  const { rate, latency } = await repeat(connections, async (number) => {
    const [result] = (await post(cleanse, [{ in_email: address(number) }])).response;
    assert.equal(result.tag_category, verdict(number));
    assert.equal(result.out_email, address(number).toLowerCase());
  });
  return `${whole(rate)} requests a second over ${connections} connections; ${latency}`;
}

async function batch({ send, post }, { rows: size }) {
  const forms = {
    CSV: async (addresses) => (await send('POST', cleanse, addresses.join('\n'), 'text/csv')).response.split('\n'),
    JSON: async (addresses) => {
      const records = addresses.map((in_email) => ({ in_email }));
      return (await post(cleanse, records)).response.map((result) => `${result.out_email},${result.tag_category}`);
    },
  };
  const figures = [];
  for (const [form, judge] of Object.entries(forms)) {
    const { rate } = await repeat(2, async (number) => {
      const lines = await judge(many(size, (row) => address(number * size + row)));
      assert.equal(lines.length, size);
      assert.ok(
        lines.every((line, row) => line.startsWith(`user${number * size + row}`) && line.endsWith(verdict(row))),
      );
    });
    figures.push(`${whole(rate * size)} records a second as ${form}`);
  }
  return `${figures.join(', ')}, in batches of ${whole(size)} over 2 connections`;
}

async function upload({ send, post, peakMegabytes }, { rows, orders }) {
  const blockRows = Math.min(rows, 50_000);
  const file = readFileSync(orders({ rows: blockRows }));
  const block = file.subarray(file.indexOf('\n') + 1);
  const blocks = Math.ceil(rows / blockRows);
  const chunk = (bytes, last) => send('POST', `/valet/upload?dataset=large.csv&lastChunk=${last}`, bytes, 'text/csv');

  await chunk(file.subarray(0, -block.length), false);
  const [before, start] = [await peakMegabytes(), performance.now()];
  for (let copy = 0; copy < blocks; copy++)
    for (let at = 0; at < block.length; at += chunkBytes) await chunk(block.subarray(at, at + chunkBytes), false);
  const [sending, peak] = [since(start), await peakMegabytes()];
  const { message: id } = await chunk('', true);
  const [importing, importPeak] = [since(start) - sending, await peakMegabytes()];
  assert.equal((await post(`/${id}/profileWithOptions`, [])).response.countRows, blocks * blockRows);
  return (
    `${whole((blocks * block.length) / 2 ** 20)} MB sent in ${sending.toFixed(1)} s, with the server's memory at ` +
    `${before} MB before and at most ${peak} MB; then imported and profiled in ${importing.toFixed(1)} s and ${whole(importPeak)} MB`
  );
}

/** Each client's table has its own size and values, so that no answer can pass for another's. */
async function flow({ raw, send, post }, rows, client) {
  const numbers = many(rows + client, (row) => client * 10_000_000 + row);
  const lines = numbers.map((number) => `${number},${address(number)},${2 * number}\n`);
  const table = Buffer.from(`id,email,twice\n${lines.join('')}${lines[0]}`);
  const chunk = (bytes, last) => send('POST', `/valet/upload?dataset=client${client}&lastChunk=${last}`, bytes);
  await chunk(table.subarray(0, table.length >> 1), false);
  const { message: id } = await chunk(table.subarray(table.length >> 1), true);

  assert.equal((await post(`/${id}/profileWithOptions`, [])).response.countRows, numbers.length + 1);
  assert.equal((await post(`/${id}/deduplicate`)).response.countRowsAfterduplication, numbers.length);
  const [pearson] = (await post(`/${id}/correlations?correlation=pearson`, ['id', 'twice'])).response;
  assert.ok(pearson.count === numbers.length && Math.abs(pearson.coefficients[0][1] - 1) < 1e-9);
  const matches = [{ ruleId: 'cleanse_email', inputMap: { in_email: 'email' } }];
  const { message, response } = await post(`/${id}/butler`, { matches });
  assert.equal(response.checks[0].countFailed, Math.ceil(numbers.length / 10));

  const at = `/valet/analyze/${message}`;
  const inputs = [{ fileName: 'email[cleanse_email].csv', columns: [{ columnName: 'tag_category' }] }];
  await post(`${at}/merge`, { sourceColumns: [{ columnName: 'id' }], inputs, outputFileName: 'merged.csv' });
  const expected = `id,tag_category\n${numbers.map((number) => `${number},${verdict(number)}\n`).join('')}`;
  assert.ok(String(await raw('GET', `${at}/result/merged.csv/export`)) === expected, 'The merged file is wrong.');
  assert.ok((await raw('GET', `${at}/export`)).includes(`input/client${client}.csv`));
  assert.equal((await send('DELETE', `/valet/${id}`)).response, true);
}

async function flows(server, { rows }) {
  const start = performance.now();
  await Promise.all(many(clients, (client) => flow(server, rows, client)));
  return `${clients} clients with ${whole(rows)} rows each, all correct, in ${since(start).toFixed(1)} s`;
}

const serving = (load, rows) => ({
  name: `server-${load.name}`,
  rows,
  async describe(given) {
    const server = await serve(mkdtempSync(join(given.folder, 'server-')));
    return load(server, given).finally(server.stop);
  },
});

export default [serving(single, 1), serving(batch, 10_000), serving(upload, 6_000_000), serving(flows, 10_000)];
