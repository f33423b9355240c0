import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Where Debian puts each version's programs. */
const versions = '/usr/lib/postgresql';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Starts a PostgreSQL of its own on loopback, with the user `owner`. With `tls`, a certificate and its key, it takes encrypted connections too. */
export async function startPostgres(password, tls?) {
  const bin = process.env.ASSAY_POSTGRES_BIN ?? join(versions, readdirSync(versions).sort((a, b) => b - a)[0], 'bin');
  const folder = mkdtempSync(join(tmpdir(), 'assay-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOf = (option) => Number(execFileSync('id', [option, 'nobody']));
  const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) => execFileSync(join(bin, program), ['-D', 'data', ...args], { ...user, cwd: folder });

  writeFileSync(join(folder, 'password'), password, { mode: 0o644 });
  run(
    'initdb',
    '-U',
    'owner',
    '--pwfile=password',
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--locale=C',
    '--no-sync',
  );
  for (const [name, pem] of Object.entries(tls ? { 'server.crt': tls.cert, 'server.key': tls.key } : {})) {
    writeFileSync(join(folder, 'data', name), pem, { mode: 0o600 });
    if (user) chownSync(join(folder, 'data', name), user.uid, user.gid);
  }
  const port = await freePort();
  run('pg_ctl', '-w', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k '' -F -c ssl=${tls ? 'on' : 'off'}`, 'start');
  const stop = () => {
    run('pg_ctl', '-m', 'immediate', 'stop');
    rmSync(folder, { recursive: true });
  };
  return { connection: { host: '127.0.0.1', port, database: 'postgres', user: 'owner' }, stop };
}
