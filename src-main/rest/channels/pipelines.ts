import { z } from 'zod';
import { pipelineDefinition } from '@shared/pipelines/pipeline';
import { readBodies } from '../bodies';
import { routesUnder, type App } from '../family';

const route = routesUnder('Pipelines');
const all = '/api/pipelines';
const one = `${all}/:pipelineId`;
const params = z.object({ pipelineId: z.string().describe('Its id, or its name.') });

/** So that a pipeline can be read, changed and put back. */
const definition = z.preprocess((given) => {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return given;
  const { id, running, createdAt, updatedAt, counts, listeners, ...written } = given as Record<string, unknown>;
  return written;
}, pipelineDefinition);

export function pipelines(app: App): void {
  readBodies(app);
  app.get(all, route('read', 'List the pipelines, with their counts'), (request) => request.call('pipelines.list', {}));
  const create = route('rules:write', 'Create a stopped pipeline', { body: definition });
  app.post(all, create, async (request, reply) =>
    reply.code(201).send(await request.call('pipelines.save', { definition: request.body })),
  );
  app.get(one, route('read', 'Get a pipeline, with its counts', { params }), (request) =>
    request.call('pipelines.get', request.params),
  );
  const change = route('rules:write', 'Change a pipeline', { params, body: definition });
  app.put(one, change, (request) => request.call('pipelines.save', { ...request.params, definition: request.body }));
  app.post(`${one}/start`, route('rules:write', 'Start a pipeline', { params }), (request) =>
    request.call('pipelines.start', request.params),
  );
  app.post(`${one}/stop`, route('rules:write', 'Stop a pipeline', { params }), (request) =>
    request.call('pipelines.stop', request.params),
  );
  const remove = route('rules:write', 'Delete a pipeline', { params });
  app.delete(one, remove, async (request, reply) => {
    await request.call('pipelines.delete', request.params);
    return reply.code(204).send();
  });
}
