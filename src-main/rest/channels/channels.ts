import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import { z } from 'zod';
import { AssayError } from '@shared/errors';
import { channelLimits, channelPath } from '@shared/pipelines/pipeline';
import { bearerToken } from '../access';
import { readBodies } from '../bodies';
import { HttpError } from '../errors';
import { routesUnder, type App } from '../family';
import { EventStream } from './event-stream';

const tokenHeader = 'X-TIBCO-HCA-Data-Channel-Server-API-Token';
export const base = channelPath(':name');
const params = z.object({ name: z.string() });

/** Every route of a channel takes its name and, unless `basic` is false, Basic credentials. */
export const route = <Schema extends FastifySchema>(summary: string, schema = {} as Schema, basic = true) =>
  routesUnder('Channels')('channels', summary, { params, ...schema }, { basic });

const positive = (most: number, fallback: number) => z.coerce.number().int().min(1).max(most).default(fallback);
const waiting = z.object({
  expectedResponseRecords: positive(channelLimits.records, 1).describe('A pipeline answers once it has this many.'),
  waitTimeMilliseconds: positive(channelLimits.waitMilliseconds, 1000).describe(
    'Or after this long, with what it has.',
  ),
});

const recordsAsText = z
  .custom<string>((body) => typeof body === 'string', 'send a JSON record, or an array of them')
  .meta({ description: 'A record, or an array of them.', examples: [[{ id: 1 }]] });

/** Idle streams are checked for their credentials every second, and sent a comment this often to keep them open. */
const keepAliveSeconds = 15;

function wrongMethod(reply: FastifyReply, allowed: string, message: string): HttpError {
  reply.header('allow', allowed);
  return new HttpError(405, 'invalid_input', message);
}

export async function channels(app: App): Promise<void> {
  const flows = await app.assay.channels();
  /** Each with the token that opened it. */
  const streams = new Map<EventStream, string>();

  // The usual parser would round an int64.
  readBodies(app, (text) => text);

  app.addHook('preClose', async () => {
    for (const stream of streams.keys()) stream.end('server_stopped');
    await Promise.race([
      Promise.all([...streams.keys()].map(({ closed }) => closed)),
      delay(250, null, { ref: false }),
    ]);
  });

  function stream(sink: string, request: FastifyRequest, reply: FastifyReply): void {
    if (reply.hijack().raw.destroyed) return;
    const token = bearerToken(request);
    const issuer = [app.sessions, app.visits].find((tokens) => tokens.identify(token));
    const events = new EventStream(reply.raw);
    const checkCaller = () => (issuer ? issuer.identify(token) : request.caller.stands()) || events.end('unauthorized');
    const stopListening = flows.listen(sink, {
      hear: (records) => checkCaller() && events.send(records),
      removed: () => events.end('channel_removed'),
    });
    let seconds = 0;
    const timer = setInterval(
      () => checkCaller() && ++seconds % keepAliveSeconds === 0 && events.comment('idle'),
      1000,
    );
    streams.set(events, token);
    void events.closed.then(() => {
      stopListening();
      clearInterval(timer);
      streams.delete(events);
    });
  }

  const login = route('Log in', { description: `The token is in the header ${tokenHeader}.` });
  app.post(`${base}/login`, login, (request, reply) => {
    // Or else a token could renew itself for ever.
    if (bearerToken(request) && request.caller.kind !== 'key')
      throw new AssayError('unauthorized', 'Log in with Basic credentials or an API key, not with a token.');
    flows.roleOf(request.params.name);
    reply.header(tokenHeader, app.sessions.issue(request.caller)).header('cache-control', 'no-store');
    return { expiresInSeconds: app.sessions.seconds };
  });

  app.post(`${base}/logout`, route('End a session, and its streams', {}, false), (request) => {
    const token = bearerToken(request);
    if (!app.sessions.revoke(token))
      throw new AssayError('invalid_input', 'Authorization: only a token from a login can be logged out.');
    for (const [events, opener] of streams) if (opener === token) events.end('logged_out');
    return {};
  });

  const listening = route('Read a sink channel, as server-sent events', { produces: ['text/event-stream'] });
  app.get(`${base}/data`, { ...listening, exposeHeadRoute: false }, (request, reply) => {
    const { name } = request.params;
    if (flows.roleOf(name) !== 'sink')
      throw wrongMethod(reply, 'POST', `${name} is not a sink channel. POST records to it.`);
    stream(name, request, reply);
  });

  const summary = 'Send records to a source channel, or to a pipeline for its answer';
  const sending = {
    ...route(summary, { querystring: waiting, body: recordsAsText }),
    bodyLimit: channelLimits.requestBytes,
  };
  app.post(`${base}/data`, sending, async ({ params: { name }, query, body }, reply) => {
    const role = flows.roleOf(name);
    if (role === 'sink') throw wrongMethod(reply, 'GET', `${name} is a sink channel. GET its events.`);
    if (role === 'source') return flows.send(name, body);
    const abandoned = new AbortController();
    reply.raw.once('close', () => reply.raw.writableEnded || abandoned.abort());
    const records = await flows.ask(name, body, query, abandoned.signal);
    return reply.type('application/json; charset=utf-8').send(`[${records.join()}]`);
  });
}
