import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { awkwardCsv } from '../faults/awkward';
import { expect, test } from './app';
import { tour } from './tour';

test('a whole run makes no connection', async ({ app }) => {
  test.slow();
  const log = join(app.folder, 'net-log.json');
  app.preloads = [join(import.meta.dirname, 'watch-sockets.cjs')];
  // Chromium can resolve nothing, so a request is logged and goes nowhere.
  await app.restart(`--log-net-log=${log}`, '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND');
  await tour(app, 'orders', awkwardCsv);

  // A request to this test's own server shows that Node is watched. Chromium gets none: any makes it probe for an IPv6 route.
  const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const control = `127.0.0.1:${server.address().port}`;
  const sockets = await app.electron.evaluate(
    (_, url) => fetch(url).then(() => globalThis.sockets),
    `http://${control}/`,
  );
  await app.electron.close();
  server.close().closeAllConnections();
  expect(sockets).toEqual([control]);

  const { constants, events } = JSON.parse(readFileSync(log, 'utf8'));
  const reaching = ['TCP_CONNECT_ATTEMPT', 'UDP_CONNECT', 'HOST_RESOLVER_MANAGER_REQUEST', 'URL_REQUEST_START_JOB'];
  const types = reaching.map((name) => constants.logEventTypes[name]);
  expect(types).not.toContain(undefined);
  const places = events
    .filter(({ type }) => types.includes(type))
    .flatMap(({ params }) => params?.address ?? params?.host ?? params?.url ?? []);
  expect(places).toEqual([]);
});
