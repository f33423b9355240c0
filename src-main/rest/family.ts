import type { FastifySchema } from 'fastify';
import type { FastifyPluginAsyncZod, FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import type { Right } from '@shared/accounts/account';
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
 * A plugin that adds the routes of one API, which only translate to procedures. It refuses by throwing an `AssayError`,
 * which `answerErrors` gives the family's shape. Hooks and body parsers stay inside the plugin that adds them.
 */
export type Routes = FastifyPluginAsyncZod | FastifyPluginCallbackZod;
export type App = Parameters<FastifyPluginCallbackZod>[0];

/** Makes the options of routes under one heading of /docs. Their zod schemas check a request and write /openapi.json. */
export const routesUnder =
  (tag: string, shared?: FastifySchema) =>
  <Schema extends FastifySchema = FastifySchema>(access: Right, summary: string, schema = {} as Schema) => ({
    config: { access },
    schema: { tags: [tag], summary, ...shared, ...schema },
  });
