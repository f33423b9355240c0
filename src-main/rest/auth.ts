import { createHmac } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { AssayError } from '@shared/errors';
import type { Identity } from '../procedures/assay';
import { parseJson, readBodies } from './bodies';
import { answerErrors } from './errors';
import type { App } from './family';
import { failureEnvelope } from './ibi/envelope';
import { Tokens } from './tokens';

const text = z.string().max(1024).optional();
const body = z.object({ username: text, password: text, refresh_token: text });
const granted = z.object({
  access_token: z.string(),
  refresh_token: z.string().describe('Gives a new pair, once.'),
  scope: z.literal('openid'),
  id_token: z.string().describe('A JWT that names the user, signed with the access token. It opens no route.'),
  token_type: z.literal('Bearer'),
  expires_in: z.int().describe('Seconds.'),
});

function signed(claims: object, key: string): string {
  const parts = [{ alg: 'HS256', typ: 'JWT' }, claims];
  const content = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${content}.${createHmac('sha256', key).update(content).digest('base64url')}`;
}

export function auth(app: App): void {
  const { clock, seconds } = app.sessions;
  const refreshTokens = new Tokens(24 * 3600, clock);
  answerErrors(app, failureEnvelope);
  // `curl -d` calls JSON a form, so the content type cannot tell them apart.
  readBodies(app, (sent) => (/^\s*\{/.test(sent) ? parseJson(sent) : Object.fromEntries(new URLSearchParams(sent))));

  function identify({ username, password, refresh_token }: z.infer<typeof body>, reply: FastifyReply) {
    if (username !== undefined && password !== undefined) return app.logins.check(username, password, reply);
    if (refresh_token === undefined) {
      const missing = username === undefined ? 'username' : 'password';
      throw new AssayError('invalid_input', `${missing}: send a username and password, or a refresh_token.`);
    }
    const identity = refreshTokens.identify(refresh_token);
    if (!identity) throw new AssayError('unauthorized', 'The refresh_token is unknown, used, expired or revoked.');
    refreshTokens.revoke(refresh_token);
    return identity;
  }

  function grant(identity: Identity): z.infer<typeof granted> {
    const token = app.sessions.issue(identity);
    const iat = Math.floor(clock() / 1000);
    return {
      access_token: token,
      refresh_token: refreshTokens.issue(identity),
      scope: 'openid',
      id_token: signed({ iss: 'assay', aud: 'assay', sub: identity.name, iat, exp: iat + seconds }, token),
      token_type: 'Bearer',
      expires_in: seconds,
    };
  }

  app.post(
    '/api/v1/auth',
    {
      config: { access: 'public' },
      bodyLimit: 2 ** 14,
      schema: { tags: ['Login'], summary: 'Log in, or refresh a token', body, response: { 200: granted } },
    },
    async (request, reply) => {
      reply.header('cache-control', 'no-store');
      return grant(await identify(request.body, reply));
    },
  );
}
