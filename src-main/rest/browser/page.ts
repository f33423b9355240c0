import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { z } from 'zod';
import { rightsOf } from '@shared/accounts/account';
import { AssayError } from '@shared/errors';
import { digest, newSecret } from '../../procedures/assay';
import type { Routes } from '../family';

const open = { config: { access: 'public' }, schema: { hide: true } } as const;

/**
 * The built interface, and the way in to it. `showCode` is given a code that works once, and another when that is
 * used. Whoever reads it is at the owner's terminal, and so enters as the owner.
 */
export const page =
  (renderer: string, showCode: (code: string) => void): Routes =>
  async (app) => {
    // In the window the page may connect to nothing, so its own policy does not allow this.
    const html = (await readFile(join(renderer, 'index.html'), 'utf8')).replace(
      "default-src 'none';",
      "$& connect-src 'self';",
    );
    await app.register(fastifyStatic, { root: join(renderer, 'assets'), serve: false });
    app.get('/', open, (_, reply) => reply.type('text/html; charset=utf-8').send(html));
    app.get<{ Params: { name: string } }>('/assets/:name', open, ({ params }, reply) => reply.sendFile(params.name));

    let expected: string;
    function renew(): void {
      const code = newSecret();
      expected = digest(code);
      showCode(code);
    }
    renew();

    app.post(
      '/app/enter',
      { ...open, bodyLimit: 1024, schema: { hide: true, body: z.object({ code: z.string() }) } },
      ({ body }) => {
        if (digest(body.code) !== expected)
          throw new AssayError('unauthorized', 'This link has been used. Open the latest that assay serve printed.');
        renew();
        const owner = { kind: 'owner', name: app.assay.owner, rights: rightsOf.admin, stands: () => true } as const;
        return { token: app.visits.issue(owner) };
      },
    );
  };
