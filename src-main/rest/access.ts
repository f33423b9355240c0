import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Right } from '@shared/accounts/account';
import { AssayError } from '@shared/errors';
import type { Assay, Identity } from '../procedures/assay';
import { notFound } from './errors';
import { Logins } from './logins';
import { Tokens } from './tokens';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** What a caller needs. A route that does not say is for admins. Only logins, docs and static files are `public`. */
    access?: Right | 'public';
    /** The route also takes a user's name and password, as Basic credentials. */
    basic?: boolean;
  }
  interface FastifyRequest {
    /** Unset on a public route. A response that stays open asks `caller.stands()` before it sends more. */
    caller: Identity;
  }
  interface FastifyInstance {
    /** Bearer tokens: `issue(request.caller)` gives one, and `revoke(bearerToken(request))` ends it. */
    sessions: Tokens;
    /** Those of the interface in a browser. */
    visits: Tokens;
    logins: Logins;
  }
}

function credentials({ headers }: FastifyRequest, scheme: string): string {
  const [given, value = ''] = headers.authorization?.split(/ +/) ?? [];
  return given?.toLowerCase() === scheme ? value : '';
}

/** Empty if there is none. */
export const bearerToken = (request: FastifyRequest): string => credentials(request, 'bearer');

/** Refuses every request that lacks what its route needs, before its body is read. */
export function guardAccess(app: FastifyInstance, { accounts }: Assay, clock: () => number): void {
  app.decorate('sessions', new Tokens(3600, clock));
  app.decorate('visits', new Tokens(7 * 24 * 3600, clock));
  app.decorate('logins', new Logins(accounts, clock));
  app.decorateRequest('caller');

  function identify(request: FastifyRequest, reply: FastifyReply, basic = false): Identity | Promise<Identity> {
    const token = bearerToken(request);
    const known = token && (app.sessions.identify(token) ?? accounts.identifyKey(token) ?? app.visits.identify(token));
    if (known) return known;
    const pair = basic && /^(.*?):(.*)$/s.exec(Buffer.from(credentials(request, 'basic'), 'base64').toString());
    if (pair) return app.logins.check(pair[1]!, pair[2]!, reply);
    // A browser reads one challenge from each header.
    reply.header('www-authenticate', basic ? ['Bearer', 'Basic realm="Assay", charset="UTF-8"'] : 'Bearer');
    throw new AssayError(
      'unauthorized',
      token
        ? 'The token is unknown, expired or revoked.'
        : 'Send "Authorization: Bearer TOKEN", with an API key or a token from POST /api/v1/auth.',
    );
  }

  app.addHook('onRequest', async (request, reply) => {
    const { access = 'admin', basic } = request.routeOptions.config;
    if (request.is404) notFound(request);
    if (access === 'public') return;
    const caller = (request.caller = await identify(request, reply, basic));
    if (caller.rights.includes(access)) return;
    const needed = caller.kind === 'key' && access !== 'admin' ? `a key with the scope ${access}` : 'an admin';
    throw new AssayError('forbidden', `Only ${needed} may do this.`);
  });
}
