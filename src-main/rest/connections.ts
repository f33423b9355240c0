import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import pLimit, { type LimitFunction } from 'p-limit';
import { channelLimits } from '@shared/pipelines/pipeline';
import { HttpError } from './errors';

export interface TimeLimits {
  /** How long a client may send nothing of its request, or take nothing of the answer. */
  silenceMs: number;
  /** How long a body may take in all, unless it is a file. */
  bodyMs: number;
}

export const timeLimits: TimeLimits = { silenceMs: 30_000, bodyMs: 300_000 };

const mostConnections = 2000;
/** A large body, and the work on it, may take hundreds of megabytes. */
const largeBodies = { bytes: 2 ** 17, atOnce: 4 };

function giveUp({ raw }: FastifyRequest, reply: FastifyReply, message: string): void {
  // Whatever is reading the body must hear that no more will come.
  reply.raw.once('close', () => raw.destroy());
  void reply.header('connection', 'close').send(new HttpError(408, 'limit_exceeded', message));
}

/**
 * Reads and drops what is left of a refused body. Most clients look at the answer only once they have sent everything,
 * and would otherwise hang, or see a reset connection in place of the reason.
 */
function drain({ raw }: FastifyRequest, reply: FastifyReply, forMs: number): void {
  const { socket } = raw;
  const closes = !reply.raw.shouldKeepAlive;
  reply.removeHeader('connection').raw.shouldKeepAlive = true;
  const timer = setTimeout(() => socket.destroy(), forMs).unref();
  raw.on('data', () => {}).resume();
  raw.once('end', () => {
    clearTimeout(timer);
    if (closes) reply.then(() => socket.end(), socket.destroy.bind(socket));
  });
}

/** Stops reading a body once it proves large, until it has one of `slots`, which it keeps until it is answered. */
function takeTurn({ raw }: FastifyRequest, reply: FastifyReply, slots: LimitFunction): void {
  const closed = new Promise((resolve) => reply.raw.once('close', resolve));
  let bytes = 0;
  raw.on('data', function count(piece: Buffer) {
    if ((bytes += piece.length) <= largeBodies.bytes || reply.sent) return;
    raw.off('data', count).pause();
    void slots(() => {
      raw.resume();
      return closed;
    });
  });
}

/** Ends connections whose client has stopped. One that waits for Assay, as for a job or an event, is left alone. */
export function guardConnections(app: FastifyInstance, { silenceMs, bodyMs }: TimeLimits): void {
  // With no request to listen for it, as while the headers arrive, a time-out closes the connection.
  app.server.setTimeout(silenceMs);
  app.server.maxConnections = mostConnections;
  const slots = pLimit(largeBodies.atOnce);

  app.addHook('onRequest', (request, reply, done) => {
    const { raw } = request;
    const { socket } = raw;
    const isAwaited = () => !raw.complete && !reply.raw.headersSent;
    reply.raw.on('timeout', () => {
      if (socket.writableLength > 0) socket.destroy();
      else if (isAwaited() && raw.readableLength === 0)
        giveUp(request, reply, `body: nothing more of it came for ${silenceMs / 1000} seconds. Send it again.`);
      else socket.setTimeout(silenceMs);
    });
    if (!request.routeOptions.config.takesFile) {
      const late = `body: it did not all come within ${bodyMs / 1000} seconds.`;
      // A body that is paused is waiting for its turn.
      const expire = () => isAwaited() && (raw.isPaused() ? timer.refresh() : giveUp(request, reply, late));
      const timer: NodeJS.Timeout = setTimeout(expire, bodyMs).unref();
      reply.raw.once('close', () => clearTimeout(timer));
    }
    done();
  });

  app.addHook('preParsing', (request, reply, payload, done) => {
    const { headers, routeOptions } = request;
    const mayBeLarge = headers['transfer-encoding'] || Number(headers['content-length']) > largeBodies.bytes;
    // A file goes to disk. A channel's body is small, and may wait minutes for its answer.
    if (mayBeLarge && !routeOptions.config.takesFile && routeOptions.bodyLimit > channelLimits.requestBytes)
      takeTurn(request, reply, slots);
    done(null, payload);
  });

  app.addHook('onSend', (request, reply, payload, done) => {
    if (!request.raw.complete && reply.statusCode >= 400 && reply.statusCode !== 408) drain(request, reply, silenceMs);
    done(null, payload);
  });
}
