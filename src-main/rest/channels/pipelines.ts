import type { FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { pipelineDefinition } from '@shared/pipelines/pipeline';
import { readBodies } from '../bodies';

const tags = ['Pipelines'];
const all = '/api/pipelines';
const one = `${all}/:pipelineId`;
const params = z.object({ pipelineId: z.string().describe('Its id, or its name.') });
const [reading, writing] = [{ access: 'read' }, { access: 'rules:write' }] as const;

/** So that a pipeline can be read, changed and put back. */
const definition = z.preprocess((given) => {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return given;
  const { id, running, createdAt, updatedAt, counts, listeners, ...written } = given as Record<string, unknown>;
  return written;
}, pipelineDefinition);

export const pipelines: FastifyPluginCallbackZod = (app, _options, done) => {
  readBodies(app);
  app.get(all, { config: reading, schema: { tags, summary: 'List the pipelines, with their counts' } }, (request) =>
    request.call('pipelines.list', {}),
  );
  app.post(
    all,
    { config: writing, schema: { tags, summary: 'Create a stopped pipeline', body: definition } },
    async (request, reply) => reply.code(201).send(await request.call('pipelines.save', { definition: request.body })),
  );
  app.get(one, { config: reading, schema: { tags, summary: 'Get a pipeline, with its counts', params } }, (request) =>
    request.call('pipelines.get', request.params),
  );
  app.put(
    one,
    { config: writing, schema: { tags, summary: 'Change a pipeline', params, body: definition } },
    (request) => request.call('pipelines.save', { ...request.params, definition: request.body }),
  );
  app.post(`${one}/start`, { config: writing, schema: { tags, summary: 'Start a pipeline', params } }, (request) =>
    request.call('pipelines.start', request.params),
  );
  app.post(`${one}/stop`, { config: writing, schema: { tags, summary: 'Stop a pipeline', params } }, (request) =>
    request.call('pipelines.stop', request.params),
  );
  app.delete(
    one,
    { config: writing, schema: { tags, summary: 'Delete a pipeline', params } },
    async (request, reply) => {
      await request.call('pipelines.delete', request.params);
      return reply.code(204).send();
    },
  );
  done();
};
