import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { version } from '../../package.json';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The body is a file that streams, which no schema checks. */
    takesFile?: boolean;
  }
}

const file = { consumes: ['application/octet-stream'], body: { type: 'string', format: 'binary' } };

export const docsPolicy = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'";

/** Swagger UI at any address, for the document at `json` below that address. */
export const swaggerPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Assay API</title>
<link rel="icon" href="/docs/static/favicon-32x32.png">
<link rel="stylesheet" href="/docs/static/swagger-ui.css">
<link rel="stylesheet" href="/docs/static/index.css">
<div id="swagger-ui"></div>
<script src="/docs/static/swagger-ui-bundle.js"></script>
<script src="/docs/static/swagger-ui-standalone-preset.js"></script>
<script src="/docs/static/swagger-initializer.js"></script>
</html>`;

/** Describes the routes that are added after it, from their schemas and their `config`. */
export async function addDocs(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Assay', version, description: 'Authorize with an API key, or a token from `/api/v1/auth`.' },
      components: {
        securitySchemes: { bearer: { type: 'http', scheme: 'bearer' }, basic: { type: 'http', scheme: 'basic' } },
      },
    },
    transformObject: jsonSchemaTransformObject,
    transform(document) {
      const { schema, url } = jsonSchemaTransform(document);
      const { access = 'admin', basic, takesFile } = document.route.config ?? {};
      if (access === 'public') return { url, schema: { ...schema, security: [] } };
      const security: Record<string, string[]>[] = [{ bearer: [access] }];
      if (basic) security.push({ basic: [] });
      const description = [schema?.description, `Needs \`${access}\`.`].filter(Boolean).join('\n\n');
      return { url, schema: { ...schema, ...(takesFile && file), description, security } };
    },
  });
  await app.register(async (docs) => {
    docs.addHook('onRoute', (route) => void (route.config = { ...route.config, access: 'public' }));
    docs.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
    await docs.register(swaggerUi, {
      routePrefix: '/docs',
      theme: { title: 'Assay API' },
      uiConfig: { layout: 'BaseLayout' },
      staticCSP: docsPolicy,
    });
  });
}
