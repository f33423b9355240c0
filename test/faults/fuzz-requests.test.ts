import { test } from 'vitest';
import { scratch } from '../support/assay';
import { password } from '../support/server';
import { fuzzing, oddTexts, underCaps } from './fuzz';
import { orders } from './host';

const files = scratch();
const { numRuns, timeout, pick, below, times, value, mangled } = fuzzing(400);

/** Mostly what a schema asks for, so that requests get past it. `known` gives real ids and names. */
function fitting(schema, known, depth = 0) {
  if (!schema || depth > 5 || below(20) === 0) return value();
  const inner = (part, name) => (known[name] && below(5) ? known[name] : fitting(part, known, depth + 1));
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choices) return inner(pick(choices));
  if (schema.enum) return pick(schema.enum);
  if (schema.properties) {
    const fields = Object.entries(schema.properties).filter(([name]) => schema.required?.includes(name) || !below(3));
    return Object.fromEntries(fields.map(([name, part]) => [name, inner(part, name)]));
  }
  if (schema.type === 'array') return times(below(3) + (schema.minItems ?? 0), () => inner(schema.items));
  if (schema.type === 'string') return pick(below(2) ? ['id', 'amount', 'paid', 'email'] : oddTexts);
  if (schema.type === 'boolean') return below(2) === 0;
  return /integer|number/.test(schema.type) ? pick([0, 1, 2, 3, 50, 2 ** 31, 2 ** 53 - 1]) : value();
}

test('every route answers any request without a fault of its own', { timeout }, async () => {
  const { call, load, finish, attempt, expectNoFaults } = await underCaps(files);
  const { url } = await call('serve');
  await call('users.add', { name: 'admin', password });
  const json = { 'content-type': 'application/json' };
  const login = { method: 'POST', headers: json, body: JSON.stringify({ username: 'admin', password }) };
  const authorization = `Bearer ${(await (await fetch(`${url}/api/v1/auth`, login)).json()).access_token}`;
  const { paths } = await (await fetch(`${url}/openapi.json`, { headers: { authorization } })).json();
  const routes = Object.entries(paths)
    .flatMap(([path, methods]) => Object.entries(methods).map(([method, route]) => ({ path, method, ...route })))
    // A made-up datastore would have the server connect to a made-up host.
    .filter(({ path, method }) => method === 'get' || !/datastore|connection|auth/.test(path));

  const { id: datasetId } = await load(orders(30));
  const specs = [{ rule: 'cleanse_email', columns: ['email'] }];
  const { analysisId } = (await finish(call('analyses.run', { datasetId, specs }))).result;
  const known = {
    dataSetId: datasetId,
    datasetId,
    analysisId,
    ruleId: 'cleanse_email',
    rule: 'notNull',
    operation: 'upload',
  };
  const idFor = (name) => known[name] ?? (/analy/i.test(name) ? analysisId : pick([datasetId, '1']));

  for (let run = 0; run < numRuns; run++) {
    const { path, method, parameters = [], requestBody } = routes[run % routes.length];
    const odd = () => (below(6) ? encodeURIComponent(pick(oddTexts).toWellFormed().replace('..', '.x')) : '%E0%A');
    const place = path.replace(/\{(\w+)\}/g, (_, name) => (method !== 'delete' && below(5) ? idFor(name) : odd()));
    const query = parameters
      .filter((parameter) => parameter.in === 'query' && (parameter.required || !below(3)))
      .map(({ name, schema }) => [
        name,
        name === 'ruleId'
          ? known.ruleId
          : ((given) => (typeof given === 'string' ? given : JSON.stringify(given)))(fitting(schema, known)),
      ]);
    const whole = JSON.stringify(fitting(requestBody?.content['application/json']?.schema, known));
    const body = method === 'get' ? undefined : below(5) ? whole : mangled(whole, [...'[{",\0\n', '{"a":']);
    const type = below(6) ? 'application/json' : pick(['text/csv', 'text/csv; charset=x', 'application/x-ndjson', ';']);
    const request = { method: method.toUpperCase(), body, headers: { authorization, 'content-type': type } };
    const address = `${place}?${new URLSearchParams(query)}`;
    await attempt([method, address.slice(0, 300), type, String(body)], async () => {
      const response = await fetch(url + address, request).catch(async (error) => {
        await call('workspace.status');
        throw error;
      });
      if (/event-stream/.test(response.headers.get('content-type'))) return response.body.cancel();
      const text = await response.text();
      const isInternal = response.status >= 500 || text.includes('went wrong inside');
      if (isInternal) throw new Error(`${response.status} ${/went wrong inside.*/.exec(text) ?? text}`);
      if (!response.ok) throw Object.assign(new Error('Refused.'), { code: 'refused' });
    });
  }
  await expectNoFaults();
});
