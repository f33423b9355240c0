import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { assay } from './contenders.mjs';

/** Runs in the server, and tells the most memory that it held since it was last asked. */
const memoryWatch = `
  let most = 0;
  const look = () => (most = Math.max(most, process.memoryUsage.rss()));
  setInterval(look, 20).unref();
  process.on('message', () => { process.send(look()); most = 0; });
  process.channel?.unref();`;

export const chunkBytes = 2 ** 23;

/** Starts `assay serve` on a free port, and logs in. It is given up after ten minutes. */
export async function serve(workspace) {
  const signal = AbortSignal.timeout(600_000);
  const [node, cli] = assay([]).command;
  const password = randomUUID();
  execFileSync(node, [cli, 'user', 'add', 'bench', '--workspace', workspace, '--password-stdin'], { input: password });
  const watch = `data:text/javascript,${encodeURIComponent(memoryWatch)}`;
  const server = spawn(node, ['--import', watch, cli, 'serve', '--workspace', workspace, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(server, 'exit');
  const end = () => server.kill('SIGKILL');
  signal.addEventListener('abort', end);
  const agent = new Agent({ keepAlive: true });
  const headers = {};

  let port;
  async function raw(method, path, body, type = 'application/json') {
    const options = {
      host: '127.0.0.1',
      port,
      method,
      path: path.startsWith('/app/') ? path : `/api/v1${path}`,
      agent,
    };
    const sent = request({ ...options, headers: { ...headers, 'content-type': type } }).end(body);
    const [response] = await once(sent, 'response');
    const bytes = await buffer(response);
    if (response.statusCode >= 300) assert.fail(`${method} ${path}: ${bytes}`);
    return bytes;
  }
  const send = async (...given) => JSON.parse(await raw(...given));
  const post = (path, json) => send('POST', path, JSON.stringify(json));

  try {
    for await (const line of createInterface(server.stdout))
      if ((port = /^Listening on .*:(\d+)/.exec(line)?.[1])) break;
    assert.ok(port, 'The server did not start.');
    headers.authorization = `Bearer ${(await post('/auth', { username: 'bench', password })).access_token}`;
  } catch (error) {
    end();
    throw error;
  }
  return {
    raw,
    send,
    post,
    async peakMegabytes() {
      server.send('peak');
      return Math.round((await once(server, 'message', { signal }))[0] / 2 ** 20);
    },
    async stop() {
      agent.destroy();
      server.kill();
      await exited;
    },
  };
}
