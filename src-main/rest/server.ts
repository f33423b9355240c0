import { X509Certificate } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { isIPv6, type AddressInfo } from 'node:net';
import { join, resolve, sep } from 'node:path';
import { createSecureContext } from 'node:tls';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import type { Assay } from '../procedures/assay';
import { guardAccess } from './access';
import { ataccama } from './ataccama';
import { auth } from './auth';
import { channels } from './channels/channels';
import { descriptions } from './channels/description';
import { pipelines } from './channels/pipelines';
import { guardConnections, timeLimits, type TimeLimits } from './connections';
import { addDocs } from './docs';
import { answerErrors, namingFields, notFound, plainError } from './errors';
import { addRoutes, type Routes } from './family';
import { gridline } from './gridline';
import { ibi } from './ibi';
import { Uploads } from './ibi/uploads';
import { guardOrigin, isLoopback } from './origin';
import { qualytics } from './qualytics';

const families: Routes[] = [auth, ibi, ataccama, gridline, qualytics, pipelines, channels, descriptions];

export interface ServerOptions {
  /** 0 picks a free one. */
  port: number;
  host?: string;
  /** In PEM. */
  tls?: { cert: Buffer; key: Buffer };
  /** Routes beside those of the APIs. */
  more?: Routes[];
  /** Milliseconds, by which tokens expire. */
  clock?: () => number;
  timeLimits?: TimeLimits;
}

export interface Server {
  url: string;
  routes: { method: string; url: string }[];
  /** Cuts open connections. Jobs go on, since they belong to the workspace. */
  stop(): Promise<void>;
}

function offerCalls(app: FastifyInstance, assay: Assay, scratch: string): void {
  const pathOf = (given: string) => {
    if (resolve(given).startsWith(scratch + sep)) return given;
    throw new AssayError('forbidden', "A request may not name a path outside the server's own folder.");
  };
  app.decorate('assay', assay).decorate('scratch', scratch);
  app.decorateRequest('call', {
    getter(this: FastifyRequest) {
      return assay.as({ user: this.caller.name, pathOf });
    },
  });
}

function certificateOf(tls: NonNullable<ServerOptions['tls']>): X509Certificate {
  try {
    createSecureContext(tls);
    return new X509Certificate(tls.cert);
  } catch (error) {
    const wanted = 'The certificate and key must be a matching pair in PEM, with no passphrase';
    throw new AssayError('invalid_input', `${wanted} (${(error as Error).message}).`);
  }
}

function whyNotListening(error: NodeJS.ErrnoException, host: string, port: number): Error {
  if (error.code === 'EADDRINUSE')
    return new AssayError('conflict', `Port ${port} is in use by another program. Choose another port.`);
  if (error.code === 'EACCES')
    return new AssayError('forbidden', `You are not allowed to use port ${port}. Choose another, above 1023.`);
  if (error.code === 'EADDRNOTAVAIL' || error.code === 'ENOTFOUND')
    return new AssayError('invalid_input', `${host} is not an address of this machine.`);
  return error;
}

export async function startServer(assay: Assay, options: ServerOptions): Promise<Server> {
  const { port, host = '127.0.0.1', tls, more = [], clock = Date.now } = options;
  if (!tls && !isLoopback(host))
    throw new AssayError('invalid_input', `Other machines can reach ${host}, so it needs a certificate and its key.`);
  const certificate = tls && certificateOf(tls);
  const { folder } = await assay.call('workspace.status', {});
  const scratch = join(folder, 'server-scratch');
  const clear = () => rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  await clear();
  await mkdir(scratch, { mode: 0o700 });

  const app = Fastify({
    https: tls ?? null,
    bodyLimit: limits.requestBytes,
    forceCloseConnections: true,
    schemaErrorFormatter: namingFields,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1024 },
  }) as unknown as FastifyInstance;
  const routes: Server['routes'] = [];
  const stop = () => app.close().then(clear);
  try {
    app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setNotFoundHandler(notFound);
    answerErrors(app, plainError);
    guardConnections(app, options.timeLimits ?? timeLimits);
    guardOrigin(app, certificate);
    guardAccess(app, assay, clock);
    offerCalls(app, assay, scratch);
    app.decorate('uploads', new Uploads(assay.uploads)).addHook('onClose', () => app.uploads.close());
    app.addHook('onRoute', ({ method, url }) => {
      for (const each of [method].flat()) routes.push({ method: each, url });
    });
    await addDocs(app);
    for (const family of [...families, ...more]) await addRoutes(app, family);
    await app.listen({ host, port });
  } catch (error) {
    await stop();
    throw whyNotListening(error as Error, host, port);
  }
  const address = `${isIPv6(host) ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
  return { url: `${tls ? 'https' : 'http'}://${address}`, routes, stop };
}
