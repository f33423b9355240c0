import type { FastifyContextConfig as Config, FastifyInstance, FastifySchema } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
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

export type App = Parameters<FastifyPluginAsyncZod>[0];
/**
 * Adds routes, which only translate to procedures. They refuse by throwing an `AssayError`, which `answerErrors` gives
 * their API's shape.
 */
export type Routes = (app: App) => void | Promise<void>;

/** Hooks and body parsers stay with the routes that add them. */
export async function addRoutes(app: FastifyInstance, routes: Routes, prefix?: string): Promise<void> {
  await app.register(async (own) => routes(own.withTypeProvider()), { prefix });
}

export const ofId = z.object({ id: z.string().max(100) });
export const ofDataset = z.object({ datasetId: z.string().max(100) });

/** Makes the options of routes under one heading of /docs. Their zod schemas check a request and write /openapi.json. */
export const routesUnder =
  (tag: string, shared?: FastifySchema) =>
  <Schema extends FastifySchema = FastifySchema>(
    access: Right,
    summary: string,
    schema = {} as Schema,
    more?: Config,
  ) => ({
    config: { access, ...more },
    schema: { tags: [tag], summary, ...shared, ...schema },
  });
