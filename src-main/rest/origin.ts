import type { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { AssayError } from '@shared/errors';

export const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));

/**
 * Keeps out pages of other sites, whether they call from their own origin or point their own name at this address.
 * The server answers to loopback names, and to those in its certificate.
 */
export function guardOrigin(app: FastifyInstance, names?: X509Certificate): void {
  const isOurs = (host: string) => isLoopback(host) || (isIP(host) ? names?.checkIP(host) : names?.checkHost(host));

  app.addHook('onRequest', ({ headers: { host = '', origin }, protocol }, reply, done) => {
    reply.header('x-content-type-options', 'nosniff').header('x-frame-options', 'DENY');
    const [, name, address] = /^(?:([\w.-]+)|\[([\da-f:.]+)])(?::\d+)?$/.exec(host.toLowerCase()) ?? [];
    const asked = name ?? address;
    if (!asked || !isOurs(asked))
      return done(new AssayError('forbidden', 'Host: this server does not answer to that name.'));
    if (origin !== undefined && origin !== `${protocol}://${host}`)
      return done(new AssayError('forbidden', 'Origin: pages of other sites may not call this server.'));
    done();
  });
}
