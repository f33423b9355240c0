import type { FastifyPluginAsyncZod, FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import type { Call } from '@shared/procedures';
import type { Assay } from '../procedures/assay';

declare module 'fastify' {
  interface FastifyInstance {
    /** For events, and for calls that no request makes. What `listen` returns belongs in an `onClose` hook. */
    assay: Assay;
    /** A private folder in the workspace for uploads and downloads, emptied when the server starts and stops. */
    scratch: string;
  }
  interface FastifyRequest {
    /** Calls as the authenticated user. It refuses any path that is not in `scratch`. */
    readonly call: Call;
  }
}

/**
 * A plugin that adds the routes of one API, which only translate to procedures. A route has zod schemas, which check
 * the request and write /openapi.json, and a `config` as in access.ts. It refuses by throwing an `AssayError`, which
 * `answerErrors` gives the family's shape. Hooks and body parsers stay inside the plugin that adds them.
 *
 *     app.get('/things', { config: { access: 'read' }, schema: { tags, summary, querystring } }, (request) =>
 *       request.call('things.list', request.query));
 */
export type Routes = FastifyPluginAsyncZod | FastifyPluginCallbackZod;
