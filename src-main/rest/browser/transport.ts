import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import type { Answer } from '@shared/bridge';
import { AssayError, toFailure } from '@shared/errors';
import { expecting, logged } from '@shared/log';
import type { ProcedureName } from '@shared/procedures';
import { readBodies } from '../bodies';
import type { App } from '../family';
import { Handles } from './handles';

/** A page that falls this far behind is cut off, and says so. */
const mostUnsentBytes = 2 ** 22;
/** Whoever may call any procedure may manage users. */
const config = { access: 'admin' } as const;
const named = z.object({ name: z.string().min(1).max(1000) });

/** The dataset that a call names, and that of the job which it started. */
const datasetsIn = (...parts: unknown[]) =>
  parts.flatMap((part) => (part as { datasetId?: string | null } | null)?.datasetId ?? []);

/** What IPC and file dialogs are to the window. */
export function transport(app: App): void {
  readBodies(app);
  const handles = new Handles(app.scratch);
  let removing: Promise<unknown> = Promise.resolve();
  async function removeIfDeleted(datasetId: string): Promise<void> {
    const existing = new Set((await app.assay.call('datasets.list', {})).map(({ id }) => id));
    if (!existing.has(datasetId)) await handles.removeOf(datasetId, existing);
  }
  const stopListening = app.assay.listen((event) => {
    if (event.type === 'dataset' && handles.isAttached(event.datasetId))
      removing = removing.then(() => removeIfDeleted(event.datasetId)).catch(logged("Removing a browser's files"));
  });
  app.addHook('onClose', () => {
    stopListening();
    handles.close();
  });

  app.post(
    '/app/call',
    { config, schema: { hide: true, body: z.object({ name: z.string(), input: z.unknown() }) } },
    async ({ body: { name, input }, caller }): Promise<Answer> => {
      const used: string[] = [];
      const pathOf = (handle: string) => {
        used.push(handle);
        return handles.pathOf(handle);
      };
      const call = app.assay.as({ user: caller.name, pathOf, isOwner: caller.kind === 'owner' });
      try {
        const value: unknown = await call(name as ProcedureName, input as never);
        for (const handle of used) for (const id of datasetsIn(input, value)) handles.attach(handle, id);
        await removing;
        return { value };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
  );

  app.get('/app/events', { config, exposeHeadRoute: false, schema: { hide: true } }, ({ caller }, reply) => {
    const stream = new PassThrough();
    const stop = app.assay.listen((event) => {
      if (!caller.stands() || stream.writableLength > mostUnsentBytes) stream.destroy();
      else stream.write(`data: ${JSON.stringify(event)}\n\n`);
    });
    stream.on('close', stop).write(': listening\n\n');
    return reply.type('text/event-stream').header('cache-control', 'no-store').send(stream);
  });

  app.addContentTypeParser('application/octet-stream', (_request, body, parsed) => parsed(null, body));

  app.post(
    '/app/uploads',
    { config: { ...config, takesFile: true }, schema: { hide: true, querystring: named } },
    async ({ query, raw, body }) => {
      if (body !== raw) throw new AssayError('invalid_input', 'Content-Type: must be application/octet-stream.');
      const handle = await handles.create(query.name);
      try {
        // The connection must outlast a failure, to be told of it.
        await pipeline(
          raw.iterator({ destroyOnReturn: false }),
          createWriteStream(handles.pathOf(handle), { mode: 0o600 }),
        );
      } catch (error) {
        await handles.remove(handle);
        throw error;
      }
      return { handle };
    },
  );

  app.post('/app/downloads', { config, schema: { hide: true, body: named } }, async ({ body }) => ({
    handle: await handles.create(body.name),
  }));

  app.get(
    '/app/downloads',
    { config, exposeHeadRoute: false, schema: { hide: true, querystring: z.object({ handle: z.string() }) } },
    async ({ query: { handle } }, reply) => {
      const file = await open(handles.pathOf(handle)).catch(expecting('ENOENT'));
      if (!file) throw new AssayError('not_found', 'handle: nothing has been saved there.');
      const bytes = file.createReadStream().on('close', () => void handles.remove(handle));
      return reply.type('application/octet-stream').header('cache-control', 'no-store').send(bytes);
    },
  );
}
